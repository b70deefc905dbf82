//! Benchmarks of the nim crate.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use perfectplay_nim::{Budget, Game, HeapRule, Position, Remains, Rule, Solver};

/// Takes of 1 to 3 as a user's rule, which the solver can only put in a table.
struct UpToThree;

impl HeapRule for UpToThree {
    fn options(&self, heap: u64) -> Box<dyn Iterator<Item = Remains> + '_> {
        Box::new((1..=heap.min(3)).map(move |take| Remains::new([heap - take])))
    }
}

fn wins_by_recursion(heap: u64) -> bool {
    (1..=heap.min(3)).any(|take| !wins_by_recursion(heap - take))
}

fn position(game: &str, heaps: &[u64]) -> Position {
    let game: Game = game.parse().unwrap();
    Position::new(&game, heaps.iter().copied()).unwrap()
}

/// One heap with takes of 1 to 3, solved from nothing in three ways.
fn methods(c: &mut Criterion) {
    let (mut group, budget) = (c.benchmark_group("nim/method"), Budget::new());
    group.bench_function("recursion/28", |b| {
        b.iter(|| wins_by_recursion(black_box(28)));
    });
    let closed = Rule::subtraction(1..=3).unwrap();
    for (name, rule) in [("table", Rule::custom(UpToThree)), ("closed form", closed)] {
        for heap in [28, 10_000] {
            let position = Position::sum([(rule.clone(), heap)]);
            group.bench_function(BenchmarkId::new(name, heap), |b| {
                b.iter(|| Solver::new().outcome(&position, &budget).unwrap());
            });
        }
    }
}

/// A winning move once the period is proved.
fn queries(c: &mut Criterion) {
    let (mut group, budget) = (c.benchmark_group("nim/query"), Budget::new());
    for game in ["take:1,8,31,38,39", "kayles", "octal:0.16"] {
        let mut solver = Solver::new();
        solver.period(&game.parse().unwrap(), &budget).unwrap();
        for power in [3, 18] {
            let position = position(game, &[10_u64.pow(power)]);
            let name = format!("{game}/10^{power}");
            group.bench_function(BenchmarkId::new("nimber", &name), |b| {
                b.iter(|| solver.nimber(&position, &budget).unwrap());
            });
            group.bench_function(BenchmarkId::new("move", &name), |b| {
                b.iter(|| solver.solve(&position, &budget).unwrap());
            });
        }
    }
}

/// Long searches, each from an empty solver.
fn searches(c: &mut Criterion) {
    let (mut group, budget) = (c.benchmark_group("nim/search"), Budget::new());
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for game in ["take:2,16,61,75,77", "octal:0.16", "octal:0.56"] {
        let rule = game.parse().unwrap();
        group.bench_function(BenchmarkId::new("period", game), |b| {
            b.iter(|| Solver::new().period(&rule, &budget).unwrap());
        });
    }
    for game in [
        "octal:0.6",
        "octal:0.354",
        "octal:0.376",
        "grundy",
        "squares",
    ] {
        let position = position(game, &[1 << 17]);
        group.bench_function(BenchmarkId::new("2^17 values", game), |b| {
            b.iter(|| Solver::new().nimber(&position, &budget).unwrap());
        });
    }
    let position = position("kayles", &[20, 20]);
    group.bench_function("misere/kayles 20 20", |b| {
        b.iter(|| {
            Solver::new()
                .with_misere(true)
                .solve(&position, &budget)
                .unwrap()
        });
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = methods, queries, searches
}
criterion_main!(benches);
