//! BDF fonts, and BMFonts as text, XML and binary.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| tilewright_fuzz::letter(input, None));
