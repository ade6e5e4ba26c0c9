//! The diagrams of Sensei's Library and Wikipedia, written and read back.

#![no_main]

use tilewright::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // SGF has a target of its own.
    if !text.contains('(') {
        tilewright_fuzz::replay_go(Source::new("page", text));
    }
});
