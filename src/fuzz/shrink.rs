//! Making a faulty case as small as it can be while it stays faulty.

use std::num::NonZeroUsize;
use std::ops::Range;

use crate::fuzz::{FuzzCase, Step};
use crate::source::Span;
use crate::syntax::{self, ast};

/// Shrinks a case until no single change keeps `fails` true. Most attempts are smaller in one part; some
/// are not even valid, and for those `fails` must be false.
pub fn shrink(case: FuzzCase, fails: impl FnMut(&FuzzCase) -> bool) -> FuzzCase {
    let mut shrinker = Shrinker { case, fails };
    loop {
        let before = shrinker.case.clone();
        shrinker.plan();
        shrinker.try_chunks(shrinker.case.scene.robots.len(), drop_robots);
        shrinker.remove_chunks(|case| &mut case.scene.cells);
        for team in 0..shrinker.case.scene.robots.len() {
            shrinker.remove_chunks(|case| &mut case.scene.robots[team].presets);
        }
        shrinker.size();
        for script in (0..shrinker.case.scripts.len()).rev() {
            shrinker.script(script);
        }
        if shrinker.case == before {
            shrinker.attempt(|case| case.plan.work_limit = None);
            return shrinker.case;
        }
    }
}

/// Shortens only the runs of a case, so that it ends where its fault first shows.
pub(super) fn shorten(case: FuzzCase, fails: impl FnMut(&FuzzCase) -> bool) -> FuzzCase {
    let mut shrinker = Shrinker { case, fails };
    shrinker.runs();
    shrinker.case
}

struct Shrinker<F> {
    case: FuzzCase,
    fails: F,
}

impl<F: FnMut(&FuzzCase) -> bool> Shrinker<F> {
    /// Keeps a change if the case still fails with it.
    fn attempt(&mut self, change: impl FnOnce(&mut FuzzCase)) -> bool {
        let mut candidate = self.case.clone();
        change(&mut candidate);
        let is_kept = candidate != self.case && (self.fails)(&candidate);
        if is_kept {
            self.case = candidate;
        }
        is_kept
    }

    fn remove_chunks<T>(&mut self, items: impl Fn(&mut FuzzCase) -> &mut Vec<T>) {
        let count = items(&mut self.case).len();
        self.try_chunks(count, |case, chunk| drop(items(case).drain(chunk)));
    }

    /// Offers ever smaller chunks of a list for removal. Going backwards keeps the other indices valid.
    fn try_chunks(&mut self, mut count: usize, remove: impl Fn(&mut FuzzCase, Range<usize>)) {
        let mut size = count;
        while size > 0 {
            let mut end = count;
            while end > 0 {
                let start = end.saturating_sub(size);
                if self.attempt(|case| remove(case, start..end)) {
                    count -= end - start;
                }
                end = start;
            }
            size = if size > 1 { size.div_ceil(2) } else { 0 };
        }
    }

    /// Lowers a number by bisection.
    fn lower(&mut self, mut high: u64, set: impl Fn(&mut FuzzCase, u64)) {
        let mut low = 1;
        while low < high {
            let middle = low.midpoint(high);
            if self.attempt(|case| set(case, middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
    }

    fn plan(&mut self) {
        self.attempt(|case| case.plan.threads = NonZeroUsize::MIN);
        self.attempt(|case| case.plan.eager = false);
        // One plain run is what a scenario can repeat.
        self.attempt(|case| case.plan.steps = vec![Step::Run(case.plan.ticks())]);
        self.remove_chunks(|case| &mut case.plan.steps);
        for index in (1..self.case.plan.steps.len()).rev() {
            if let [Step::Run(first), Step::Run(second)] = self.case.plan.steps[index - 1..=index] {
                self.attempt(|case| {
                    drop(case.plan.steps.splice(index - 1..=index, [Step::Run(first.saturating_add(second))]))
                });
            }
        }
        self.runs();
    }

    fn runs(&mut self) {
        for index in (0..self.case.plan.steps.len()).rev() {
            match self.case.plan.steps[index] {
                Step::Run(ticks) => {
                    self.lower(ticks, |case, ticks| case.plan.steps[index] = Step::Run(ticks))
                }
                Step::Build(ticks) => {
                    self.lower(ticks, |case, ticks| case.plan.steps[index] = Step::Build(ticks))
                }
                _ => {}
            }
        }
    }

    fn size(&mut self) {
        for axis in 0..2 {
            self.lower(self.case.scene.tile[axis].into(), |case, count| case.scene.tile[axis] = count as u32);
        }
        for axis in 0..3 {
            self.lower(self.case.scene.size[axis].into(), |case, length| {
                case.scene.size[axis] = length as u32
            });
        }
    }

    fn script(&mut self, script: usize) {
        if self.case.scripts.len() > 1 && self.attempt(|case| drop_script(case, script)) {
            return;
        }
        self.try_chunks(self.case.scripts[script].lines().count(), |case, chunk| {
            let kept = case.scripts[script].lines().enumerate().filter(|(line, _)| !chunk.contains(line));
            case.scripts[script] = kept.flat_map(|(_, line)| [line, "\n"]).collect();
        });
        let mut edits = simplifications(&self.case.scripts[script]);
        let mut next = 0;
        while let Some((span, text)) = edits.get(next) {
            if self.attempt(|case| case.scripts[script].replace_range(span.start..span.end, text)) {
                edits = simplifications(&self.case.scripts[script]);
            } else {
                next += 1;
            }
        }
    }
}

/// Removes teams. Each generated one is a single robot, so the plan's ids move up with them.
fn drop_robots(case: &mut FuzzCase, teams: Range<usize>) {
    let (start, end) = (teams.start as u32, teams.end as u32);
    let renumber = |robot: &mut u32| *robot -= (*robot).clamp(start, end) - start;
    for step in &mut case.plan.steps {
        match step {
            Step::Apply(robots, _) => [&mut robots.start, &mut robots.end].into_iter().for_each(renumber),
            Step::Remove(robot) | Step::Sleep(robot) | Step::Forge(robot, _) | Step::Pilot(robot, _) => {
                renumber(robot)
            }
            _ => {}
        }
    }
    case.scene.robots.drain(teams);
}

/// Removes a script. Whoever ran it runs the one before.
fn drop_script(case: &mut FuzzCase, script: usize) {
    case.scripts.remove(script);
    let applied = case.plan.steps.iter_mut().filter_map(|step| match step {
        Step::Apply(_, index) | Step::Add(_, index) => Some(index),
        _ => None,
    });
    for index in case.scene.robots.iter_mut().map(|robot| &mut robot.script).chain(applied) {
        *index -= usize::from(*index >= script.max(1));
    }
}

/// Shorter texts for parts of a script, the larger parts of each line first.
fn simplifications(text: &str) -> Vec<(Span, String)> {
    let mut edits = Vec::new();
    let quote = |span: Span| text[span.start..span.end].to_owned();
    for line in syntax::parse(text).lines {
        let Some(whole) = line.tokens.code_span() else { continue };
        edits.extend(line.content.statements().map(|statement| (whole, quote(statement.span))));
        if let ast::Content::If { then, otherwise: Some(_), .. } = &line.content {
            edits.push((whole, quote(Span { end: then.span.end, ..whole })));
        }
        let operands = line.content.statements().flat_map(ast::Statement::expressions);
        for expression in line.content.condition().into_iter().chain(operands) {
            let first = edits.len();
            let mut stack = Vec::new();
            for node in expression.nodes() {
                let operands = stack.split_off(stack.len() - node.kind.arity());
                let texts = operands.into_iter().map(quote).chain(["1".into(), "0".into()]);
                edits.extend(texts.map(|text| (node.span, text)));
                stack.push(node.span);
            }
            edits[first..].reverse();
        }
    }
    edits.retain(|(span, text)| text.len() < span.end - span.start);
    edits
}
