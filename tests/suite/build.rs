//! `rbsc build` and `--emit`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use object::{Architecture, BinaryFormat, Object, ObjectSection, ObjectSymbol, SectionKind};
use rbsc_runtime::image::{Image, ImageError, STAMP};
use rbsc_runtime::scene::{Scene, Team};
use tempfile::tempdir;

use crate::support::{Case, final_state, finish, rbsc};

const TOWER: &str = "tests/cases/r-basic/jobs/tower.toml";
const TWO_SCRIPTS: &str = "tests/cases/r-basic/jobs/stuck-full-stack.toml";

fn program_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(std::env::consts::EXE_EXTENSION)
}

fn build(source: impl AsRef<Path>, output: &Path, options: &[&str]) {
    let finished = finish(rbsc().arg("build").arg(source.as_ref()).arg("-o").arg(output).args(options));
    assert_eq!(finished.status, Some(0), "{}", finished.stderr);
}

#[test]
fn every_conformance_case_passes_as_an_executable() {
    let folder = tempdir().unwrap();
    let program = program_in(folder.path(), "case");
    for case in Case::all() {
        build(&case.scenario, &program, &[]);
        let state = final_state(
            Command::new(&program).current_dir(&folder).args(["--ticks", &case.ticks.to_string()]),
        );
        assert_eq!(case.fault(&state), None);
    }
}

#[test]
fn an_executable_prints_what_rbsc_prints() {
    let folder = tempdir().unwrap();
    let program = program_in(folder.path(), "site");
    // The speed is the one thing that differs between two runs.
    let report = |command: &mut Command| {
        let run = finish(command.args(["--ticks", "400"]));
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        assert!(
            run.stdout.contains("  ticks         400\n") && run.stdout.contains("Stuck: "),
            "{}",
            run.stdout
        );
        run.stdout.lines().filter(|line| !line.contains("robot-ticks")).collect::<Vec<_>>().join("\n")
    };
    build(TWO_SCRIPTS, &program, &["--cpu", "native"]);
    assert_eq!(report(&mut Command::new(&program)), report(rbsc().arg(TWO_SCRIPTS)));
}

#[test]
fn the_same_input_gives_the_same_bytes_and_no_compiler() {
    let folder = tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| {
        build(TOWER, &folder.path().join(name), &[]);
        fs::read(folder.path().join(name)).unwrap()
    });
    assert!(first == second);
    let text = String::from_utf8_lossy(&first);
    assert!(text.contains("rbsc_runtime"));
    assert!(["cranelift", "toml_parser", "egui"].iter().all(|library| !text.contains(library)));
}

#[test]
fn a_missing_or_foreign_runner_says_what_to_do() {
    // Hard links need the same file system.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let alone = program_in(folder.path(), "rbsc");
    fs::hard_link(env!("CARGO_BIN_EXE_rbsc"), &alone).unwrap();
    let complaint = || {
        let finished =
            finish(Command::new(&alone).args(["build", TOWER, "-o"]).arg(folder.path().join("tower")));
        assert_eq!(finished.status, Some(1));
        assert!(finished.stderr.contains("cargo build"), "{}", finished.stderr);
        finished.stderr
    };
    assert!(complaint().contains("building needs"));
    fs::hard_link(&alone, program_in(folder.path(), "rbsc-runner")).unwrap();
    assert!(complaint().contains("does not match"));
}

#[test]
fn a_script_is_never_overwritten() {
    let folder = tempdir().unwrap();
    for name in ["robot.bas", "robot.txt"] {
        let script = folder.path().join(name);
        fs::write(&script, "end").unwrap();
        assert_eq!(finish(rbsc().arg("build").arg(&script).arg("-o").arg(&script)).status, Some(2));
        assert_eq!(fs::read(script).unwrap(), b"end");
    }
}

#[test]
#[expect(unsafe_code, reason = "loading an image is unsafe")]
fn a_damaged_or_foreign_image_is_refused() {
    let bytes = Image { scene: Scene::new([1, 1, 1]), scripts: Vec::new() }.to_bytes();
    let load_with_flipped = |index: usize| {
        let mut bytes = bytes.clone();
        bytes[index] ^= 1;
        // SAFETY: The image has no code.
        unsafe { Image::load(&bytes) }
    };
    assert!(matches!(load_with_flipped(STAMP.len()), Err(ImageError::OtherRuntime(_))));
    assert!(matches!(load_with_flipped(bytes.len() - 1), Err(ImageError::Damaged)));

    let scene = Scene { robots: vec![Team::default()], ..Scene::new([1, 1, 1]) };
    // SAFETY: The image has no code.
    let without_script = unsafe { Image::load(&Image { scene, scripts: Vec::new() }.to_bytes()) };
    assert!(matches!(without_script, Err(ImageError::Damaged)));
}

#[test]
fn objects_are_made_for_every_target() {
    use Architecture::{Aarch64, Riscv64, X86_64};
    use BinaryFormat::{Coff, Elf, MachO};
    let folder = tempdir().unwrap();
    let path = folder.path().join("site.o");
    for (triple, architecture, format) in [
        ("x86_64-unknown-linux-gnu", X86_64, Elf),
        ("x86_64-pc-windows-msvc", X86_64, Coff),
        ("x86_64-apple-darwin", X86_64, MachO),
        ("aarch64-unknown-linux-gnu", Aarch64, Elf),
        ("aarch64-pc-windows-msvc", Aarch64, Coff),
        ("aarch64-apple-darwin", Aarch64, MachO),
        ("riscv64gc-unknown-linux-gnu", Riscv64, Elf),
    ] {
        build(TWO_SCRIPTS, &path, &["--emit", "obj", "--target", triple]);
        let bytes = fs::read(&path).unwrap();
        let file = object::File::parse(&*bytes).unwrap();
        assert_eq!((file.architecture(), file.format()), (architecture, format));
        let has = |name: &str, is_global: bool| {
            file.symbols().any(|it| it.name().unwrap().ends_with(name) && it.is_global() == is_global)
        };
        assert!(
            has("rbsc_image", true) && has("rbsc_think_0", false) && has("rbsc_think_1", false),
            "{triple}"
        );
        assert!(file.symbols().all(|symbol| !symbol.is_undefined()), "{triple}");
        let text = file.sections().find(|section| section.kind() == SectionKind::Text).unwrap();
        assert!(text.size() > 0 && text.relocations().next().is_none(), "{triple}");
    }
}

#[test]
fn other_targets_are_refused() {
    for triple in [
        "i686-unknown-linux-gnu",
        "s390x-unknown-linux-gnu",
        "wasm32-wasi",
        "x86_64-unknown-linux-gnux32",
        "z80",
    ] {
        assert_eq!(
            finish(rbsc().args([TOWER, "--emit", "obj", "--target", triple])).status,
            Some(2),
            "{triple}"
        );
    }
}

#[test]
fn the_host_example_links_an_object_and_steps_the_world() {
    let folder = tempdir().unwrap();
    let (object, host) = (folder.path().join("tower.o"), program_in(folder.path(), "host"));
    build(TOWER, &object, &["--emit", "obj"]);

    // The libraries that these tests were built from save a second build of the runtime.
    let libraries = std::env::current_exe().unwrap().parent().unwrap().to_owned();
    let is_runtime =
        |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("librbsc_runtime-");
    let has_stamp = |path: &PathBuf| String::from_utf8_lossy(&fs::read(path).unwrap()).contains(STAMP);
    // Earlier builds may have left libraries with the same stamp.
    let candidates =
        crate::support::files_in(&libraries, "rlib").into_iter().filter(is_runtime).filter(has_stamp);
    let runtime = candidates.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap();
    let compiled = finish(
        Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
            .args(["examples/host.rs", "--edition=2024"])
            .arg(format!("-Ldependency={}", libraries.display()))
            .arg(format!("--extern=rbsc_runtime={}", runtime.display()))
            .arg(format!("-Clink-arg={}", object.display()))
            .arg("-o")
            .arg(&host),
    );
    assert_eq!(compiled.status, Some(0), "{}", compiled.stderr);

    let state = final_state(rbsc().arg(TOWER));
    let last_line = format!("tick {}: 0 parts to go, funds {},", state["tick"], state["funds"]);
    let stdout = finish(&mut Command::new(host)).stdout;
    assert!(stdout.lines().last().unwrap().starts_with(&last_line), "{stdout}");
}

#[test]
fn each_stage_can_be_shown() {
    let folder = tempdir().unwrap();
    let script = folder.path().join("count.bas");
    fs::write(&script, "*count\nn = n + 1\nif n % 2 == 0 then step\n").unwrap();
    let emit = |options: &[&str]| {
        let run = finish(rbsc().current_dir(&folder).args(["count.bas", "--emit"]).args(options));
        assert_eq!(run.status, Some(0), "{options:?}: {}", run.stderr);
        run.stdout
    };
    insta::assert_snapshot!("bytecode_stage", emit(&["bytecode"]));
    insta::assert_snapshot!("ir_stage", emit(&["ir"]));

    // What Cranelift prints is its own, so these two are held to following the script.
    for stage in ["clif", "asm"] {
        let shown = |amount: u32| {
            fs::write(&script, format!("n = n + {amount}\nstep\n")).unwrap();
            emit(&[stage, "--target", "x86_64-unknown-linux-gnu"])
        };
        let has = |text: &str, amount: u32| {
            text.contains(&amount.to_string()) || text.contains(&format!("{amount:#x}"))
        };
        let (one, other) = (shown(4321), shown(8765));
        assert!(has(&one, 4321) && !has(&one, 8765) && has(&other, 8765), "{stage}:\n{one}");
    }
}

/// Stripping tools lay a file out from its sections, and can keep its program headers only where they were.
#[cfg(target_os = "linux")]
#[test]
fn the_image_is_an_allocated_section_inside_a_segment_of_the_runner() {
    use object::{ObjectSegment, SectionFlags, elf};
    let folder = tempdir().unwrap();
    build(TOWER, &folder.path().join("tower"), &[]);
    let bytes = fs::read(folder.path().join("tower")).unwrap();
    let runner = fs::read(env!("CARGO_BIN_EXE_rbsc-runner")).unwrap();
    let [file, runner] = [&bytes, &runner].map(|bytes| object::File::parse(&**bytes).unwrap());
    let starts = |file: &object::File| file.segments().map(|it| it.file_range().0).collect::<Vec<_>>();
    assert_eq!(starts(&file), starts(&runner));
    assert_eq!(file.symbols().count(), runner.symbols().count());

    let section = file.section_by_name("rbsc_image").unwrap();
    assert!(
        matches!(section.flags(), SectionFlags::Elf { sh_flags } if sh_flags & u64::from(elf::SHF_ALLOC) != 0)
    );
    let loaded = file.segments().last().unwrap().data_range(section.address(), section.size()).unwrap();
    assert!(loaded == Some(section.data().unwrap()));
}

/// Each tool that is installed is tried on the executable, and on the runner that it is built from.
#[cfg(target_os = "linux")]
#[test]
fn an_executable_survives_stripping() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [compiler, runner, built, stripped] =
        ["rbsc", "rbsc-runner", "built", "stripped"].map(|name| folder.path().join(name));
    fs::hard_link(env!("CARGO_BIN_EXE_rbsc"), &compiler).unwrap();
    let wanted = final_state(rbsc().args([TOWER, "--ticks", "50"]));
    for (tool, options) in [
        ("objcopy", &[][..]),
        ("objcopy", &["--strip-all"]),
        ("llvm-objcopy", &["--strip-all"]),
        ("llvm-objcopy", &["--strip-sections"]),
    ] {
        let copy = |from: &Path, to: &Path| Command::new(tool).args(options).arg(from).arg(to).output();
        if copy(Path::new(env!("CARGO_BIN_EXE_rbsc-runner")), &runner).is_err() {
            continue;
        }
        assert_eq!(finish(Command::new(&compiler).args(["build", TOWER, "-o"]).arg(&built)).status, Some(0));
        let output = copy(&built, &stripped).unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{tool} {options:?}: {output:?}");
        for program in [&built, &stripped] {
            assert_eq!(
                final_state(Command::new(program).args(["--ticks", "50"])),
                wanted,
                "{tool} {options:?}"
            );
        }
    }
}
