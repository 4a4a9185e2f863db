//! A session: forms from a file or the prompt go to the brick one at a time, and its replies come back.

mod desk;
mod dialogue;
mod problems;

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rbsc_console::{catch_interrupt, stdout_error, take_interrupt};

use self::desk::Desk;
use self::problems::Place;
use super::STACK_BYTES;
use super::brick::{Arena, Brick, LinkFailure, Millis, PROBE_TIME, Pace, TENTH};
use super::evaluator::{Evaluator, Host, MemorySize};
use super::front::{self, Datum, Dialect, Input, Mistake, Order, Printer, Symbols};
use super::link::{Fault, Reply, Report, Request};
use super::prompt::{self, Console};
use super::site::Site;
use rbsc_source::source::{Encoding, Source};

/// The size of the longest program file.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// How often the brick tries to send a reply.
const REPLY_TRIES: u32 = 10;

/// What a session starts from.
pub struct Setup {
    /// The program to run. Without one, forms come from the prompt.
    pub program: Option<Source>,
    /// The encoding of loaded files. Without one, it is detected.
    pub encoding: Option<&'static Encoding>,
    /// The sizes of the brick's memory.
    pub memory: MemorySize,
    /// Where the robot drives.
    pub arena: Arena,
    /// Without one, the clock keeps real time for a person at the prompt, and is instant otherwise.
    pub pace: Option<Pace>,
    /// What `random` and sensor noise start from.
    pub seed: u64,
    /// When the Prgm button is down.
    pub presses: Vec<Range<Millis>>,
    /// When the brick is switched off.
    pub time_limit: Option<Millis>,
    /// Whether to go on after standard output has failed, because more than that depends on the session.
    pub outlives_stdout: bool,
    /// The world in which the program drives a building robot, if any.
    pub site: Option<Site>,
}

/// What a session leaves behind.
pub struct Ending {
    /// Whether a program file stopped at an error, which has been shown.
    pub failed: bool,
    /// Whether standard output has taken everything.
    pub stdout: io::Result<()>,
    /// The building site as it is now.
    pub site: Option<Site>,
    brick: Brick,
}

impl Ending {
    /// The arena and the path driven, as a PNG file.
    pub fn png(&self) -> io::Result<Vec<u8>> {
        self.brick.png()
    }

    /// All that was played, as a WAV file.
    pub fn wav(&self) -> io::Result<Vec<u8>> {
        self.brick.wav()
    }
}

/// Runs a session on the standard streams.
pub fn run(setup: Setup) -> io::Result<Ending> {
    catch_interrupt();
    let session = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| Session::run(setup))?;
    session.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// How a form ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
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

struct Session {
    desk: Desk,
    evaluator: Evaluator,
    encoding: Option<&'static Encoding>,
    /// The files being loaded.
    loading: Vec<PathBuf>,
    /// How many errors in files have been shown with their source since the last prompt.
    excerpts: usize,
}

impl Session {
    fn run(setup: Setup) -> io::Result<Ending> {
        let is_prompt = setup.program.is_none();
        let usual_pace = if is_prompt && prompt::is_interactive() { Pace::Real } else { Pace::Instant };
        let brick = Brick::new(setup.arena, setup.pace.unwrap_or(usual_pace), setup.seed, setup.presses);
        let dialect = if setup.site.is_some() { Dialect::Site(Site::constants()) } else { Dialect::Brick };
        let desk = Desk {
            input: Input::new(Console::new(dialect.clone())?),
            symbols: Symbols::new(dialect),
            is_prompt,
            shows_brick: setup.site.is_none(),
            switch_off_at: setup.time_limit.unwrap_or(Millis::MAX),
            outlives_stdout: setup.outlives_stdout,
            next_look: 0,
            unreadable: None,
        };
        let evaluator = Evaluator::new(setup.memory, brick, setup.site);
        let mut session =
            Self { desk, evaluator, encoding: setup.encoding, loading: Vec::new(), excerpts: 0 };

        let flow = match setup.program {
            Some(program) => session.perform_all(program),
            None => session.converse(),
        };
        let screen = session.desk.screen();
        screen.finish_line();
        screen.settle();
        let stdout = screen.failure.take().map_or(Ok(()), |error| Err(stdout_error(error)));
        let hardware = session.evaluator.hardware;
        Ok(Ending {
            failed: !matches!(flow, Flow::Fine | Flow::Off),
            stdout,
            site: hardware.site,
            brick: hardware.brick,
        })
    }

    fn perform_all(&mut self, source: Source) -> Flow {
        let source = Source { text: source.unix_text().into_owned(), ..source };
        let mut input = Input::of(&source.text);
        while let Some(form) = front::read(&mut input, &self.desk.symbols).transpose() {
            match self.perform(form, Some(&source)) {
                Flow::Fine => {}
                Flow::Failed if self.desk.is_prompt => {}
                Flow::Refused => return Flow::Failed,
                flow => return flow,
            }
        }
        Flow::Fine
    }

    /// Does what an outermost form asks. It comes from `source`, or else from the prompt.
    fn perform(&mut self, form: Result<Datum, Mistake>, source: Option<&Source>) -> Flow {
        let form = match form {
            Ok(form) => form,
            Err(mistake) => return self.refuse(&mistake, source),
        };
        let place = Place { source, span: form.span };
        match front::preprocess(&form, &mut self.desk.symbols) {
            Ok(Order::Send(request)) => self.exchange(&request, place),
            Ok(Order::Load(path)) => self.load(Path::new(path), place),
            Ok(Order::Bye) => Flow::Off,
            Err(mistake) => self.refuse(&mistake, source),
        }
    }

    fn load(&mut self, path: &Path, place: Place<'_>) -> Flow {
        let mistake = |kind| Mistake::new(kind, place.span).about(path.display());
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.loading.contains(&identity) {
            return self.refuse(&mistake("a file loads itself"), place.source);
        }
        match Source::read_limited(path, self.encoding, MAX_FILE_BYTES) {
            Ok(source) => {
                self.loading.push(identity);
                let flow = self.perform_all(source);
                self.loading.pop();
                flow
            }
            Err(reason) => {
                self.refuse(&mistake("cannot load"), place.source);
                self.desk.screen().complain(format_args!("{reason:#}"));
                Flow::Failed
            }
        }
    }

    fn exchange(&mut self, request: &Request, place: Place<'_>) -> Flow {
        let reply = self
            .ask(request)
            .unwrap_or_else(|fault| Ok(Err(Report { fault, object: None, backtrace: Vec::new() })));
        self.desk.give_hints(&mut self.evaluator.hardware.brick);
        match reply {
            Ok(Ok(value)) if self.desk.is_prompt => {
                let text = Printer(&self.desk.symbols).object(&value);
                self.desk.screen().say(&text);
            }
            Ok(Ok(_)) => {}
            Ok(Err(report)) if report.fault == Fault::SwitchedOff => return Flow::Off,
            Ok(Err(report)) => return self.fail(&report, place),
            Err(failure) => self.desk.screen().say(&format!("No reply: {failure}. (last-value) asks again.")),
        }
        if self.desk.check_screen().is_ok() { Flow::Fine } else { Flow::Off }
    }

    /// Sends a request, and gives the reply or why that is lost. It fails if the request cannot be sent.
    fn ask(&mut self, request: &Request) -> Result<Result<Reply, LinkFailure>, Fault> {
        let (desk, brick) = (&mut self.desk, &mut self.evaluator.hardware.brick);
        brick.catch_up();
        if brick.now() >= desk.switch_off_at {
            return Err(Fault::SwitchedOff);
        } else if take_interrupt() {
            return Err(Fault::Interrupt);
        }
        desk.next_look = brick.now() + TENTH;
        desk.await_link(brick)?;

        let reply = self.evaluator.answer(request, desk).clone();
        // A file has no way to ask again, so its errors are known even with the link down.
        let is_urgent = matches!(reply, Err(Report { fault: Fault::Interrupt | Fault::SwitchedOff, .. }));
        if is_urgent || !desk.is_prompt {
            return Ok(Ok(reply));
        }
        let brick = &mut self.evaluator.hardware.brick;
        let mut tries = 0;
        while let Some(failure) = brick.link_failure() {
            brick.wait(PROBE_TIME);
            desk.attend(brick)?;
            tries += 1;
            if tries == REPLY_TRIES {
                return Ok(Err(failure));
            }
        }
        Ok(Ok(reply))
    }
}
