//! Checking many cases on all cores, and shrinking the first that fails.

use std::mem::discriminant;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use crate::fuzz::shrink::shorten;
use crate::fuzz::worker::Worker;
use crate::fuzz::{CaseFault, CaseOrigin, Coverage, FuzzCase, FuzzFinding, Launcher, Stopwatch, shrink};

/// How long a case is shrunk for, at most.
const SHRINKING_TIME: Duration = Duration::from_secs(20);

/// While a hang is shrunk, each success costs this long. The result is confirmed with the full timeout.
const SHRINKING_TIMEOUT: Duration = Duration::from_millis(300);

/// The means to check cases in child processes.
pub struct Campaign<'a> {
    /// Starts a child.
    pub launcher: Launcher<'a>,
    /// How many children work at once.
    pub workers: NonZeroUsize,
    /// How long a case may make no progress before it counts as a hang.
    pub timeout: Duration,
    /// Asked often. Once it is true, the work at hand is dropped.
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Campaign<'_> {
    /// The seed of the case with this index. The first case has the campaign's own seed, so any case can be
    /// repeated alone, and campaigns with neighbouring seeds share no case.
    pub const fn case_seed(seed: u64, index: u64) -> u64 {
        seed.wrapping_add(index.wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    /// Checks cases until one fails, and gives the earliest that does, with its origin. With `script`,
    /// every robot of a random case runs that source.
    pub fn search(
        &self,
        origins: impl Iterator<Item = CaseOrigin> + Send,
        script: Option<&str>,
        coverage: &mut Coverage,
    ) -> io::Result<Option<(CaseOrigin, FuzzFinding)>> {
        let origins = Mutex::new(origins.enumerate());
        let is_over = AtomicBool::new(false);
        let next_origin = || origins.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            let mut worker = Worker::new(self.launcher);
            let mut covered = Coverage::default();
            let mut failed = None;
            while !is_over.load(Ordering::Relaxed)
                && !(self.is_cancelled)()
                && let Some((order, origin)) = next_origin()
            {
                if let Some(finding) = self.check_origin(&mut worker, &origin, script, &mut covered)? {
                    failed = Some((order, origin, finding));
                    is_over.store(true, Ordering::Relaxed);
                }
            }
            io::Result::Ok((covered, failed))
        };
        let mut failures = Vec::new();
        thread::scope(|scope| {
            let threads: Vec<_> =
                (0..self.workers.get()).map(|_| thread::Builder::new().spawn_scoped(scope, work)).collect();
            for thread in threads {
                let (covered, failed) =
                    thread?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                coverage.merge(&covered);
                failures.extend(failed);
            }
            io::Result::Ok(())
        })?;
        Ok(failures
            .into_iter()
            .min_by_key(|&(order, ..)| order)
            .map(|(_, origin, finding)| (origin, finding)))
    }

    /// Checks one case. A mismatch is traced back to the first tick at which it shows.
    pub fn check(&self, case: FuzzCase, coverage: &mut Coverage) -> io::Result<Option<FuzzFinding>> {
        let Some(finding) = self.check_on(&mut Worker::new(self.launcher), case, coverage)? else {
            return Ok(None);
        };
        let is_late = matches!(finding.fault, CaseFault::Mismatch { unobserved: 2.., .. });
        Ok(Some(if is_late { self.reduce(finding, |case, fails| shorten(case, fails))? } else { finding }))
    }

    /// The smallest case found in a short time that fails in the same way.
    pub fn shrink(&self, finding: FuzzFinding) -> io::Result<FuzzFinding> {
        self.reduce(finding, |case, fails| shrink(case, fails))
    }

    fn reduce(
        &self,
        finding: FuzzFinding,
        method: impl FnOnce(FuzzCase, &mut dyn FnMut(&FuzzCase) -> bool) -> FuzzCase,
    ) -> io::Result<FuzzFinding> {
        let mut worker = Worker::new(self.launcher);
        let start = Stopwatch::start();
        let is_over = || (self.is_cancelled)() || start.elapsed() > SHRINKING_TIME;
        let is_alike = |fault: &CaseFault| discriminant(fault) == discriminant(&finding.fault);
        let timeout = if finding.fault == CaseFault::Hang { SHRINKING_TIMEOUT } else { self.timeout };
        let smaller = method(finding.case.clone(), &mut |case| {
            let verdict = worker.check(case, timeout, &mut Coverage::default(), &is_over);
            verdict.is_ok_and(|fault| fault.as_ref().is_some_and(is_alike))
        });
        let confirmed = self.check_on(&mut worker, smaller, &mut Coverage::default())?;
        Ok(confirmed.filter(|it| is_alike(&it.fault)).unwrap_or(finding))
    }

    fn check_origin(
        &self,
        worker: &mut Worker,
        origin: &CaseOrigin,
        script: Option<&str>,
        coverage: &mut Coverage,
    ) -> io::Result<Option<FuzzFinding>> {
        let mut covered = Coverage::default();
        let finding = self.check_on(worker, origin.case(script), &mut covered)?;
        match origin {
            CaseOrigin::Seed(_) => coverage.merge(&covered),
            CaseOrigin::Small(program) => coverage.add(Coverage::SMALL, program.family, covered.cases),
        }
        Ok(finding)
    }

    fn check_on(
        &self,
        worker: &mut Worker,
        case: FuzzCase,
        coverage: &mut Coverage,
    ) -> io::Result<Option<FuzzFinding>> {
        let fault = worker.check(&case, self.timeout, coverage, self.is_cancelled)?;
        Ok(fault.map(|fault| FuzzFinding { case, fault }))
    }
}
