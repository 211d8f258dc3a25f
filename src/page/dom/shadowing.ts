import { TsaaganError } from '../../base/errors.js';

// A form's fields hide its own properties of the same name, even in an isolated world.

/** Reads a property of something that may be a form. */
export function unshadowed<Owner extends Node, Name extends keyof Owner>(node: Owner, name: Name): Owner[Name] {
  return Reflect.get(Object.getPrototypeOf(node), name, node);
}

/** Says so if the cause of an error is a field that hides one of its form's methods. */
export function explainShadowing(error: unknown): TsaaganError | undefined {
  const name = error instanceof TypeError && /\.(\w+) is not (a function|iterable)/.exec(error.message)?.[1];
  if (!name || !document.querySelector(`form :is([name="${name}"], [id="${name}"])`)) return undefined;
  const message = `A form has a field named "${name}", which keeps scripts from reading the form.`;
  return new TsaaganError('unsupported', message, 'Look with `screenshot`, and leave this form to the person.');
}
