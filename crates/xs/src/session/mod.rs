//! A session: forms from a file or the prompt go to the brick one at a time, and its replies come back.

mod host_computer;
pub mod messages;
mod repl;
mod show_errors;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rbsc_console::{catch_interrupt, take_interrupt};
use rbsc_source::source::{Encoding, Source, Span};

use self::host_computer::HostComputer;
use self::messages::SessionNotice;
use super::brick::{Arena, Brick, ClockMode, LinkFailure, Millis, PROBE_TIME, TENTH};
use super::error::{RecordingError, XsStartError};
use super::evaluator::{BrickHost, Evaluator, MemorySize};
use super::front::{
    self, Datum, Dialect, FormError, FormErrorKind, OutermostAction, Printer, Symbols, TextInput,
};
use super::link::{EvalErrorKind, EvalErrorReport, LinkReply, LinkRequest};
use super::prompt::{PromptIo, SessionStreams};
use super::site::BuildingSite;
use crate::stack_size::STACK_BYTES;

/// The size of the longest program file.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// How often the brick tries to send a reply.
const REPLY_TRIES: u32 = 10;

/// What a session starts from.
pub struct XsSetup {
    /// The program to run. Without one, forms come from the prompt.
    pub program: Option<Source>,
    /// The encoding of loaded files. Without one, it is detected.
    pub encoding: Option<&'static Encoding>,
    /// The sizes of the brick's memory.
    pub memory: MemorySize,
    /// Where the robot drives.
    pub arena: Arena,
    /// Without one, the clock keeps real time for a person at the prompt, and is instant otherwise.
    pub clock: Option<ClockMode>,
    /// What `random` and sensor noise start from.
    pub seed: u64,
    /// When the Prgm button is down.
    pub presses: Vec<Range<Millis>>,
    /// When the brick is switched off.
    pub time_limit: Option<Millis>,
    /// Whether to go on after standard output has failed, because more than that depends on the session.
    pub outlives_stdout: bool,
    /// The world in which the program drives a building robot, if any.
    pub site: Option<BuildingSite>,
}

/// What a session leaves behind.
pub struct XsOutcome {
    /// Whether a program file stopped at an error, which has been shown.
    pub failed: bool,
    /// Whether standard output has taken everything.
    pub stdout: io::Result<()>,
    /// The building site as it is now.
    pub site: Option<BuildingSite>,
    brick: Brick,
}

impl XsOutcome {
    /// The arena and the path driven, as a PNG file.
    pub fn png(&self) -> Result<Vec<u8>, RecordingError> {
        self.brick.png()
    }

    /// All that was played, as a WAV file.
    pub fn wav(&self) -> Result<Vec<u8>, RecordingError> {
        self.brick.wav()
    }
}

/// Runs a session on the standard streams.
pub fn run(setup: XsSetup) -> Result<XsOutcome, XsStartError> {
    catch_interrupt();
    run_on(SessionStreams::standard(), setup)
}

/// Runs a session on a thread whose stack is large enough.
pub fn run_on(streams: SessionStreams, setup: XsSetup) -> Result<XsOutcome, XsStartError> {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let session = thread.spawn(|| XsSession::run(streams, setup)).map_err(XsStartError::Thread)?;
    session.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Where a form is written. One typed at the prompt has no source.
#[derive(Clone, Copy)]
struct FormLocation<'a> {
    source: Option<&'a Source>,
    span: Span,
}

/// How a form ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FormOutcome {
    Fine,
    /// At a run-time error, after which a load at the prompt goes on.
    Failed,
    /// At a reader or syntax error, which ends the load that it is in.
    Refused,
    /// At an interrupt or a dead link, which ends every load.
    Abandoned,
    /// With the session.
    Off,
}

struct XsSession {
    host: HostComputer,
    evaluator: Evaluator,
    encoding: Option<&'static Encoding>,
    /// The files being loaded.
    loading: Vec<PathBuf>,
    /// How many errors in files have been shown with their source since the last prompt.
    excerpts: usize,
}

impl XsSession {
    fn run(streams: SessionStreams, setup: XsSetup) -> Result<XsOutcome, XsStartError> {
        let is_prompt = setup.program.is_none();
        let default_clock =
            if is_prompt && streams.is_interactive { ClockMode::Real } else { ClockMode::Instant };
        let brick = Brick::new(setup.arena, setup.clock.unwrap_or(default_clock), setup.seed, setup.presses);
        let dialect =
            if setup.site.is_some() { Dialect::Site(BuildingSite::constants()) } else { Dialect::Brick };
        let host = HostComputer {
            input: TextInput::new(PromptIo::new(streams, dialect.clone()).map_err(XsStartError::LineEditor)?),
            symbols: Symbols::new(dialect),
            is_prompt,
            shows_brick: setup.site.is_none(),
            switch_off_at: setup.time_limit.unwrap_or(Millis::MAX),
            outlives_stdout: setup.outlives_stdout,
            next_poll: 0,
            unreadable: None,
        };
        let evaluator = Evaluator::new(setup.memory, brick, setup.site);
        let mut session =
            Self { host, evaluator, encoding: setup.encoding, loading: Vec::new(), excerpts: 0 };

        let flow = match setup.program {
            Some(program) => session.perform_all(program),
            None => session.run_repl(),
        };
        let screen = session.host.screen();
        screen.finish_line();
        screen.settle();
        let stdout = screen.failure.take().map_or(Ok(()), Err);
        let hardware = session.evaluator.hardware;
        Ok(XsOutcome {
            failed: !matches!(flow, FormOutcome::Fine | FormOutcome::Off),
            stdout,
            site: hardware.site,
            brick: hardware.brick,
        })
    }

    fn perform_all(&mut self, source: Source) -> FormOutcome {
        let source = Source { text: source.unix_text().into_owned(), ..source };
        if let Some(warning) = source.encoding_warning(|text| front::lexeme_spans(text, &self.host.symbols)) {
            self.host.screen().complain(format_args!("{warning:#}\n"));
        }
        let mut input = TextInput::of(&source.text);
        while let Some(form) = front::read(&mut input, &self.host.symbols).transpose() {
            match self.perform(form, Some(&source)) {
                FormOutcome::Fine => {}
                FormOutcome::Failed if self.host.is_prompt => {}
                FormOutcome::Refused => return FormOutcome::Failed,
                flow => return flow,
            }
        }
        FormOutcome::Fine
    }

    /// Does what an outermost form asks. It comes from `source`, or else from the prompt.
    fn perform(&mut self, form: Result<Datum, FormError>, source: Option<&Source>) -> FormOutcome {
        let form = match form {
            Ok(form) => form,
            Err(error) => return self.refuse(&error, source),
        };
        let location = FormLocation { source, span: form.span };
        match front::preprocess(&form, &mut self.host.symbols) {
            Ok(OutermostAction::Send(request)) => self.exchange(&request, location),
            Ok(OutermostAction::Load(path)) => self.load(Path::new(path), location),
            Ok(OutermostAction::Bye) => FormOutcome::Off,
            Err(error) => self.refuse(&error, source),
        }
    }

    fn load(&mut self, path: &Path, location: FormLocation<'_>) -> FormOutcome {
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.loading.contains(&identity) {
            return self.refuse(&FormErrorKind::LoadCycle(path.into()).at(location.span), location.source);
        }
        match Source::read_limited(path, self.encoding, MAX_FILE_BYTES) {
            Ok(source) => {
                self.loading.push(identity);
                let flow = self.perform_all(source);
                self.loading.pop();
                flow
            }
            Err(reason) => {
                self.refuse(&FormErrorKind::CannotLoad(path.into()).at(location.span), location.source);
                self.host.screen().complain(format_args!("{reason:#}"));
                FormOutcome::Failed
            }
        }
    }

    fn exchange(&mut self, request: &LinkRequest, location: FormLocation<'_>) -> FormOutcome {
        let reply = self
            .ask(request)
            .unwrap_or_else(|kind| Ok(Err(EvalErrorReport { kind, object: None, backtrace: Vec::new() })));
        self.host.give_hints(&mut self.evaluator.hardware.brick);
        match reply {
            Ok(Ok(value)) if self.host.is_prompt => {
                let text = Printer(&self.host.symbols).object(&value);
                self.host.screen().say(&text);
            }
            Ok(Ok(_)) => {}
            Ok(Err(report)) if report.kind == EvalErrorKind::SwitchedOff => return FormOutcome::Off,
            Ok(Err(report)) => return self.fail(&report, location),
            Err(failure) => self.host.screen().say(SessionNotice::NoReply(failure)),
        }
        if self.host.check_screen().is_ok() { FormOutcome::Fine } else { FormOutcome::Off }
    }

    /// Sends a request, and gives the reply or why that is lost. It fails if the request cannot be sent.
    fn ask(&mut self, request: &LinkRequest) -> Result<Result<LinkReply, LinkFailure>, EvalErrorKind> {
        let (host, brick) = (&mut self.host, &mut self.evaluator.hardware.brick);
        brick.catch_up();
        if brick.now() >= host.switch_off_at {
            return Err(EvalErrorKind::SwitchedOff);
        } else if take_interrupt() {
            return Err(EvalErrorKind::Interrupt);
        }
        host.next_poll = brick.now() + TENTH;
        host.await_link(brick)?;

        let reply = self.evaluator.answer(request, host).clone();
        // A file has no way to ask again, so its errors are known even with the link down.
        let is_urgent = matches!(
            reply,
            Err(EvalErrorReport { kind: EvalErrorKind::Interrupt | EvalErrorKind::SwitchedOff, .. })
        );
        if is_urgent || !host.is_prompt {
            return Ok(Ok(reply));
        }
        let brick = &mut self.evaluator.hardware.brick;
        let mut tries = 0;
        while let Some(failure) = brick.link_failure() {
            brick.wait(PROBE_TIME);
            host.poll(brick)?;
            tries += 1;
            if tries == REPLY_TRIES {
                return Ok(Err(failure));
            }
        }
        Ok(Ok(reply))
    }
}
