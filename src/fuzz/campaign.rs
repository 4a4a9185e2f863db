//! Checking many cases on all cores, and shrinking the first that fails.

use std::mem::discriminant;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use crate::fuzz::shrink::shorten;
use crate::fuzz::worker::Worker;
use crate::fuzz::{Case, Coverage, Fault, Finding, Launcher, Origin, Stopwatch, shrink};

/// How long a case is shrunk for, at most.
const SHRINKING_TIME: Duration = Duration::from_secs(20);

/// While a hang is shrunk, each success costs this long. The result is confirmed with full patience.
const SHRINKING_PATIENCE: Duration = Duration::from_millis(300);

/// The means to check cases in child processes.
pub struct Campaign<'a> {
    /// Starts a child.
    pub launcher: Launcher<'a>,
    /// How many children work at once.
    pub workers: NonZeroUsize,
    /// How long a case may make no progress before it counts as a hang.
    pub patience: Duration,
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
        origins: impl Iterator<Item = Origin> + Send,
        script: Option<&str>,
        coverage: &mut Coverage,
    ) -> io::Result<Option<(Origin, Finding)>> {
        let (origins, is_over) = (Mutex::new(origins.enumerate()), AtomicBool::new(false));
        let next_origin = || origins.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            let (mut worker, mut covered, mut failed) =
                (Worker::new(self.launcher), Coverage::default(), None);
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
    pub fn check(&self, case: Case, coverage: &mut Coverage) -> io::Result<Option<Finding>> {
        let Some(finding) = self.check_on(&mut Worker::new(self.launcher), case, coverage)? else {
            return Ok(None);
        };
        let is_late = matches!(finding.fault, Fault::Mismatch { unobserved: 2.., .. });
        Ok(Some(if is_late { self.reduce(finding, |case, fails| shorten(case, fails))? } else { finding }))
    }

    /// The smallest case found in a short time that fails in the same way.
    pub fn shrink(&self, finding: Finding) -> io::Result<Finding> {
        self.reduce(finding, |case, fails| shrink(case, fails))
    }

    fn reduce(
        &self,
        finding: Finding,
        method: impl FnOnce(Case, &mut dyn FnMut(&Case) -> bool) -> Case,
    ) -> io::Result<Finding> {
        let (mut worker, start) = (Worker::new(self.launcher), Stopwatch::start());
        let is_over = || (self.is_cancelled)() || start.elapsed() > SHRINKING_TIME;
        let is_alike = |fault: &Fault| discriminant(fault) == discriminant(&finding.fault);
        let patience = if finding.fault == Fault::Hang { SHRINKING_PATIENCE } else { self.patience };
        let smaller = method(finding.case.clone(), &mut |case| {
            let verdict = worker.check(case, patience, &mut Coverage::default(), &is_over);
            verdict.is_ok_and(|fault| fault.as_ref().is_some_and(is_alike))
        });
        let confirmed = self.check_on(&mut worker, smaller, &mut Coverage::default())?;
        Ok(confirmed.filter(|it| is_alike(&it.fault)).unwrap_or(finding))
    }

    fn check_origin(
        &self,
        worker: &mut Worker,
        origin: &Origin,
        script: Option<&str>,
        coverage: &mut Coverage,
    ) -> io::Result<Option<Finding>> {
        let mut covered = Coverage::default();
        let finding = self.check_on(worker, origin.case(script), &mut covered)?;
        match origin {
            Origin::Seed(_) => coverage.merge(&covered),
            Origin::Small(program) => coverage.add(Coverage::SMALL, program.family, covered.cases),
        }
        Ok(finding)
    }

    fn check_on(
        &self,
        worker: &mut Worker,
        case: Case,
        coverage: &mut Coverage,
    ) -> io::Result<Option<Finding>> {
        let fault = worker.check(&case, self.patience, coverage, self.is_cancelled)?;
        Ok(fault.map(|fault| Finding { case, fault }))
    }
}
