// Rust and Go open files by Windows' own calls, which know no /dev/stdin. Each pattern's group keeps the line breaks.

import type { Native } from '../native.js';

const callOf = (callee: string, stream: string): RegExp =>
  new RegExp(String.raw`\b${callee}\("/dev/${stream}"(\s*)\)`, 'g');

const RUST_IO = 'std::os::windows::io';
/** The path before `File` stays as it was written. */
const rustFile = (stream: string): string =>
  `File::try_clone(&*std::mem::ManuallyDrop::new(unsafe { <std::fs::File as ${RUST_IO}::FromRawHandle>::from_raw_handle(` +
  `${RUST_IO}::AsRawHandle::as_raw_handle(&std::io::${stream}())) })$1)`;

const goFile = (stream: string): string => `func() (*os.File, error) { return os.${stream}, nil }($1)`;
const GO_BYTES =
  'func() (all []byte, _ error) { for part := make([]byte, 1<<16); ; { ' +
  'count, _ := os.Stdin.Read(part); if count == 0 { return }; all = append(all, part[:count]...) } }($1)';

export const STREAM_CALLS: Native['streamCalls'] = {
  rust: [
    [callOf('File::open', 'stdin'), rustFile('stdin')],
    [callOf('File::create', 'stdout'), rustFile('stdout')],
    [callOf('(?:std::)?fs::read_to_string', 'stdin'), 'std::io::read_to_string(std::io::stdin()$1)'],
  ],
  go: [
    [callOf(String.raw`os\.Open`, 'stdin'), goFile('Stdin')],
    [callOf(String.raw`os\.Create`, 'stdout'), goFile('Stdout')],
    [callOf(String.raw`os\.ReadFile`, 'stdin'), GO_BYTES],
  ],
};
