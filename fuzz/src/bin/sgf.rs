//! SGF: charsets, the tree, the replay, and each diagram written and read back.

#![no_main]

use tilewright::Warnings;
use tilewright::go::Record;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let source = Record::decode("a.sgf".as_ref(), input, None, &mut Warnings::default());
    tilewright_fuzz::replay_go(source);
});
