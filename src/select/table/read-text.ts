import { readFileSync, statSync } from 'node:fs';
import { createValueError, getErrorMessage, InputError } from '../../common/errors.ts';

/** The file is read into one string, and Node limits a string to 512 MB. */
export const MAX_FILE_MB = 250;

const ENCODING_HINT = 'Save it as "CSV UTF-8", or pass --encoding, such as windows-1252 or utf-16le';

export interface TextOptions {
  /** A label of the WHATWG Encoding Standard. */
  encoding?: string;
  /** Rejects bytes that are invalid in `encoding`. By default they become U+FFFD. */
  fatal?: boolean;
}

export function readText(path: string, { encoding = 'utf-8', fatal }: TextOptions = {}): string {
  const stats = wrapFileError(() => statSync(path));
  // Only a regular file has a known size before it is read.
  if (!stats.isFile())
    throw new InputError(`it is ${stats.isDirectory() ? 'a directory' : 'a pipe or a device'}, not a file`);
  if (stats.size > MAX_FILE_MB * 1e6) {
    const sizeMb = Math.ceil(stats.size / 1e6);
    throw new InputError(`it has ${sizeMb} MB, and the limit is ${MAX_FILE_MB} MB. Use a random sample of its rows`);
  }
  const text = decodeBytes(
    wrapFileError(() => readFileSync(path)),
    encoding,
    fatal,
  );
  if (text.includes('\0')) {
    throw new InputError(`it is not ${encoding} text (a workbook, an archive or UTF-16?). ${ENCODING_HINT}`);
  }
  return text;
}

function decodeBytes(bytes: Uint8Array, encoding: string, fatal?: boolean): string {
  try {
    return new TextDecoder(encoding, { fatal }).decode(bytes);
  } catch (error) {
    if (error instanceof RangeError) throw createValueError('--encoding', 'a name such as windows-1252', encoding);
    throw new InputError(`it is not valid ${encoding}, so --features would damage its text. ${ENCODING_HINT}`);
  }
}

function wrapFileError<T>(access: () => T): T {
  try {
    return access();
  } catch (error) {
    throw new InputError(
      (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'there is no such file' : getErrorMessage(error),
    );
  }
}
