//! Criterion benchmarks of each stage: `cargo bench`, or `cargo bench -- search` for one group.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{
    BatchSize, BenchmarkGroup, BenchmarkId, Criterion, Throughput, criterion_group, criterion_main,
};
use rbsc::scenario::{Input, Job};
use rbsc::source::Source;
use rbsc::{bytecode, codegen, syntax};
use rbsc_runtime::{Engine, Settings, Until};

const ENGINES: [(&str, Engine); 2] = [("jit", Engine::Jit), ("interp", Engine::Interp)];

fn workload(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads").join(name)
}

fn compiler(criterion: &mut Criterion) {
    for name in ["r-basic/builder.bas", "scripts/tangled.bas"] {
        let source = Source::read(workload(name), None).unwrap();
        let program = bytecode::compile(&source).unwrap();
        criterion.bench_function(&format!("parse/{name}"), |timer| {
            timer.iter(|| syntax::parse(black_box(&source.text)))
        });
        criterion.bench_function(&format!("bytecode/{name}"), |timer| {
            timer.iter(|| bytecode::compile(black_box(&source)))
        });
        criterion.bench_function(&format!("native/{name}"), |timer| {
            timer.iter(|| codegen::load(program.clone(), Engine::Jit))
        });
    }
}

/// Times the first ticks of a scenario on one thread, without its loading.
fn first_ticks(
    group: &mut BenchmarkGroup<WallTime>,
    id: BenchmarkId,
    name: &str,
    input: &Input,
    engine: Engine,
    ticks: u64,
) {
    group.bench_function(id, |timer| {
        let start = Job::open(&workload(name), input).unwrap().start(Settings::new(engine)).unwrap();
        timer.iter_batched_ref(
            || start.clone(),
            |simulation| simulation.run(ticks, Until::Asleep),
            BatchSize::PerIteration,
        );
    });
}

fn on_both_engines(criterion: &mut Criterion, title: &str, workloads: &[(&str, &str)], ticks: u64) {
    let mut group = criterion.benchmark_group(title);
    for (label, name) in workloads {
        for (engine_name, engine) in ENGINES {
            first_ticks(
                &mut group,
                BenchmarkId::new(*label, engine_name),
                name,
                &Input::default(),
                engine,
                ticks,
            );
        }
    }
}

fn scripts(criterion: &mut Criterion) {
    let workloads =
        [("arith", "r-basic/arith.toml"), ("sort", "r-basic/sort.toml"), ("calls", "r-basic/calls.toml")];
    on_both_engines(criterion, "script", &workloads, 20);
}

fn searches(criterion: &mut Criterion) {
    let workloads = [
        ("find", "worlds/depots.toml"),
        ("find_marker", "worlds/markers.toml"),
        ("move_to_flat", "worlds/fences.toml"),
        ("move_to_storeys", "worlds/storeys.toml"),
        ("target_at", "worlds/warehouse.toml"),
        ("unreachable", "worlds/unreachable.toml"),
    ];
    on_both_engines(criterion, "search", &workloads, 50);
}

fn swarms(criterion: &mut Criterion) {
    const TICKS: u64 = 50;
    let mut group = criterion.benchmark_group("swarm");
    for robots in [1_000, 10_000, 100_000, 1_000_000] {
        let input = Input { robots: Some(robots), ..Input::default() };
        group.throughput(Throughput::Elements(u64::from(robots) * TICKS));
        first_ticks(
            &mut group,
            BenchmarkId::new("wander", robots),
            "r-basic/wander.toml",
            &input,
            Engine::Jit,
            TICKS,
        );
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = compiler, scripts, searches, swarms
}
criterion_main!(benches);
