import type { Failure } from "../api/types";
import { Button } from "../controls/Button";
import { Problem } from "../controls/Problem";
import { text } from "../text";

/** Why secrets were not saved, with the way on where there is no keychain. */
export function KeychainProblem({ failure, onUntilClose }: { failure: Failure; onUntilClose(): void }) {
  if (failure.code !== "no_keychain") return <Problem failure={failure} />;
  return (
    <Problem tone="warning" failure={{ message: text.connectors.noKeychain }}>
      <Button onClick={onUntilClose}>{text.connectors.untilClose}</Button>
    </Problem>
  );
}
