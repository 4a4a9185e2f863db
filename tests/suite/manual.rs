//! Follows the README and every page of the manual as a reader would.
//!
//! A listing whose first line is a comment with a file name is saved under that name. Each command in an
//! `sh` block is run, and must succeed. Commands that need a window, a cluster, other programs or much
//! time are in `shell` blocks.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{files_in, final_state, finish, rbsc};

fn pages() -> Vec<PathBuf> {
    [files_in(".", "md"), files_in("docs", "md")].concat()
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
        .map(|(tag, text)| (tag.trim(), text))
}

fn copy_tree(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy_tree(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

fn saved_name(listing: &str) -> Option<&str> {
    let name = listing.lines().next()?.strip_prefix([';', '#'])?.trim();
    (name.contains('.') && !name.contains(' ')).then_some(name)
}

/// Runs a line up to its comment, pipe or redirection.
fn run_line(line: &str, folder: &Path) -> Option<String> {
    let mut words = line.split(['#', '|', '>']).next()?.split_whitespace();
    let mut command = match words.next()? {
        "rbsc" => rbsc(),
        built if built.starts_with("./") => Command::new(folder.join(built)),
        _ => return Some(format!("`{line}` belongs in a `shell` block")),
    };
    let finished = finish(command.args(words).current_dir(folder).stdin(Stdio::null()));
    (finished.status != Some(0))
        .then(|| format!("`{line}` ends with {:?}: {}", finished.status, finished.stderr))
}

#[test]
fn every_command_works() {
    let (mut faults, mut commands) = (Vec::new(), 0);
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        copy_tree(Path::new("examples"), &folder.path().join("examples"));
        fs::create_dir_all(folder.path().join("docs/images")).unwrap();
        for (language, text) in blocks(&fs::read_to_string(&page).unwrap()) {
            if language == "sh" {
                commands += text.lines().count();
                let failures = text.lines().filter_map(|line| run_line(line, folder.path()));
                faults.extend(failures.map(|fault| format!("{}: {fault}", page.display())));
            } else if let Some(name) = saved_name(text) {
                fs::write(folder.path().join(name), text).unwrap();
            }
        }
    }
    assert!(commands > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_builders_in_the_manual_finish_the_house() {
    for page in ["README.md", "README.ja.md", "docs/tutorial.md"] {
        let text = fs::read_to_string(page).unwrap();
        let (_, script) = blocks(&text).find(|(_, text)| saved_name(text) == Some("builder.bas")).unwrap();
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("builder.bas"), script).unwrap();
        let state = final_state(rbsc().current_dir(&folder).arg("builder.bas"));
        let count = |kind: &str| {
            state["cells"].as_array().unwrap().iter().filter(|cell| cell["kind"] == kind).count()
        };
        assert_eq!(state["ending"], "built", "{page}");
        assert_eq!(["built", "order", "construction"].map(count), [163, 0, 0], "{page}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split('`').step_by(2).collect::<String>();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(link.contains("://") || target.exists(), "{}: {link}", page.display());
            if !heading.is_empty() && !link.contains("://") {
                let anchor = |line: &str| {
                    line.trim_start_matches(['#', ' '])
                        .to_lowercase()
                        .replace(' ', "-")
                        .replace(['`', ',', ':'], "")
                };
                let target = fs::read_to_string(target).unwrap();
                assert!(
                    target.lines().any(|line| line.starts_with('#') && anchor(line) == heading),
                    "{}: {link}",
                    page.display()
                );
            }
        }
    }
}

#[test]
fn every_help_has_an_example() {
    let help = finish(rbsc().arg("--help")).stdout;
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let subcommands =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    assert!(help.contains("Example"));
    for subcommand in subcommands.filter(|&name| name != "help") {
        assert!(finish(rbsc().args([subcommand, "--help"])).stdout.contains("Example"), "{subcommand}");
    }
}
