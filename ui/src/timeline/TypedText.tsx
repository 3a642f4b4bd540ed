import { directionOf, hasRightToLeft } from "../markdown/direction";

/** The person's own words, as typed. Each line has its own direction. */
export function TypedText({ words }: { words: string }) {
  if (!hasRightToLeft(words)) return <p className="typed-text">{words}</p>;
  return (
    <div className="typed-text">
      {words.split(/(?<=\n)/).map((line, index) => (
        <div key={index} dir={directionOf(line)}>
          {line}
        </div>
      ))}
    </div>
  );
}
