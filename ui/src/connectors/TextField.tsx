import { Field } from "../controls/Field";

type TextFieldProps = { label: string; value: string; secret?: boolean; onChange(value: string): void };

export function TextField({ label, value, secret, onChange }: TextFieldProps) {
  return (
    <Field label={label}>
      {(control) => (
        <input
          {...control}
          type={secret ? "password" : "text"}
          dir="auto"
          autoComplete="off"
          spellCheck={false}
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}
