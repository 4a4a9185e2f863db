//! Any bytes as a script: decoding, parsing, messages, warnings and the formatter.

#![no_main]

use rbsc::source::Source;
use rbsc::{bytecode, format, lint};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let compiled = Source::decode("fuzz.bas", bytes, None).and_then(|source| Ok(bytecode::compile(&source)?));
    match compiled {
        Err(errors) => drop(errors.to_string()),
        Ok(program) => {
            drop(lint::warnings(&program, |_| false).map(|warnings| warnings.to_string()));
            let formatted = format::format(&Source::new("fuzz.bas", &program.source))
                .expect("a valid script can be formatted");
            assert_eq!(
                bytecode::compile(&formatted).expect("formatting keeps a script valid").ops,
                program.ops
            );
        }
    }
});
