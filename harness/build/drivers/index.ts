import type { Signature } from '../../model/signature.js';
import type { Language } from '../language.js';

/**
 * The functions of a file that a judge might call, the likeliest first. A program that reads its input has none, unless
 * one is `named`. Throws `UserError` for a kind of problem, or a type, that no driver can serve.
 */
export function functionsOf(_file: string, _text: string, _language: Language, _named?: string): Signature[] {
  return [];
}

/** Code in the file's language that repeats one call with no banrye. A long input has none. */
export function snippetOf(_text: string, _language: Language, _problem: Signature, _input: string): string | undefined {
  return undefined;
}
