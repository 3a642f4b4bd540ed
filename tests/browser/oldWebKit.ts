/** Runs in the page. Takes away what Safari 16.4 lacks and the build does not rewrite, so that a use of it fails a test. */
export function removeNewerApis(): void {
  const newer: [object, string[]][] = [
    [URL, ["canParse", "parse"]],
    [AbortSignal, ["any"]],
    [Object, ["groupBy"]],
    [Map, ["groupBy"]],
    [Promise, ["withResolvers", "try"]],
    [Set.prototype, ["union", "intersection", "difference", "isSubsetOf", "isDisjointFrom"]],
    [HTMLElement.prototype, ["showPopover", "hidePopover"]],
    [Document.prototype, ["startViewTransition"]],
    [window, ["requestIdleCallback"]],
  ];
  for (const [owner, names] of newer) for (const name of names) Reflect.deleteProperty(owner, name);
}
