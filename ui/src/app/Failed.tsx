import { TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "../controls/Button";
import { text } from "../text";

type FailedProps = { title: string; message: string; detail: string | null; onRetry(): void };

export function Failed({ title, message, detail, onRetry }: FailedProps) {
  return (
    <div className="failed" role="alert">
      <TriangleAlert />
      <h1>{title}</h1>
      <p>{message}</p>
      {detail && <p className="muted">{detail}</p>}
      <Button variant="primary" onClick={onRetry}>
        {text.common.tryAgain}
      </Button>
    </div>
  );
}

/** Keeps a fault in one part of the window from blanking the rest. */
export class FaultBoundary extends Component<{ children: ReactNode }, { fault: string | null }> {
  override state = { fault: null };

  static getDerivedStateFromError(error: unknown) {
    return { fault: error instanceof Error ? error.message : String(error) };
  }

  override render() {
    const { fault } = this.state;
    if (fault === null) return this.props.children;
    const retry = () => this.setState({ fault: null });
    return (
      <Failed title={text.app.cannotShow} message={text.app.nothingLost} detail={fault} onRetry={retry} />
    );
  }
}
