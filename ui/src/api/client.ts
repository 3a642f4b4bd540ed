import { useEffect, useEffectEvent } from "react";
import { type Message, request, type ShellEvent, subscribe } from "./tauri";
import type { Event, Failure, Replies, Request } from "./types";

export type Fields<Type extends Request["type"]> = Omit<Extract<Request, { type: Type }>, "type">;

class FailureError extends Error {
  constructor(readonly failure: Failure) {
    super(JSON.stringify(failure.cause));
  }
}

function isFailure(value: unknown): value is Failure {
  return typeof value === "object" && value !== null && "code" in value && "cause" in value;
}

/** The engine's own account of an error, or a stand-in that keeps the words of one from elsewhere. */
export function failureOf(error: unknown): Failure {
  if (error instanceof FailureError) return error.failure;
  if (isFailure(error)) return error;
  const detail = error instanceof Error ? error.message : String(error);
  return { code: "invalid_input", detail: null, figures: null, cause: { type: "arguments", detail } };
}

const listeners = new Set<(message: Message) => void>();
let subscription: Promise<void> | undefined;

function subscribed(): Promise<void> {
  subscription ??= subscribe((batch) => {
    for (const message of batch) for (const listener of [...listeners]) listener(message);
  }).catch((error) => {
    subscription = undefined;
    throw error;
  });
  return subscription;
}

export async function call<Type extends Request["type"]>(
  type: Type,
  fields: Fields<Type>,
): Promise<Replies[Type]> {
  try {
    // No request goes out before its events have somewhere to arrive.
    await subscribed();
    return (await request({ type, ...fields })) as Replies[Type];
  } catch (error) {
    throw new FailureError(failureOf(error));
  }
}

function listen(listener: (message: Message) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function onEvent(listener: (event: Event) => void): () => void {
  return listen((message) => "engine" in message && listener(message.engine));
}

export function onShellEvent(listener: (event: ShellEvent) => void): () => void {
  return listen((message) => "shell" in message && listener(message.shell));
}

export function useEngineEvent(listener: (event: Event) => void): void {
  const latest = useEffectEvent(listener);
  useEffect(() => onEvent((event) => latest(event)), []);
}

export function useShellEvent(listener: (event: ShellEvent) => void): void {
  const latest = useEffectEvent(listener);
  useEffect(() => onShellEvent((event) => latest(event)), []);
}
