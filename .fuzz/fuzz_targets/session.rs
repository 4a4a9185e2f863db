//! Any bytes as a session: as they are, and with a header that gets them past the checksum.

#![no_main]

use rbsc::session::load;
use rbsc_runtime::session::{Session, save, seal};
use rbsc_runtime::{Engine, Settings, Until};

const HEADER_BYTES: usize = 24;

/// Larger worlds are valid, but slow to make.
const MAX_CELLS: u64 = 20_000;

fn resume(file: &[u8]) {
    let cells = |session: Session| session.size().map(u64::from).into_iter().fold(1, u64::saturating_mul);
    if Session::open(file).is_ok_and(|session| cells(session) > MAX_CELLS) {
        return;
    }
    let settings = Settings::new(Engine::Interp);
    match load(file, settings) {
        Err(error) => drop(error.to_string()),
        Ok(mut simulation) => {
            let saved = save(&simulation);
            assert_eq!(save(&load(&saved, settings).expect("what was saved loads")), saved);
            simulation.run(3, Until::Asleep);
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    resume(bytes);
    resume(&seal(bytes.get(HEADER_BYTES..).unwrap_or_default().to_vec()));
});
