import type { ReactNode } from "react";
import type { Failure } from "../api/types";
import { wordFailure } from "../text/failures";
import "./Problem.css";

type ProblemProps = {
  /** What the engine reported, or words of the window's own. */
  failure: Failure | { message: string; detail?: string | null };
  tone?: "error" | "warning";
  /** Buttons for the next step. */
  children?: ReactNode;
};

export function Problem({ failure, tone = "error", children }: ProblemProps) {
  return (
    <div role="alert" className={`problem problem-${tone}`}>
      <div>
        <p>{"cause" in failure ? wordFailure(failure) : failure.message}</p>
        {failure.detail && <p className="muted">{failure.detail}</p>}
      </div>
      {children}
    </div>
  );
}
