//! What each classic step buys on one small board, then the solver, the player and the counts.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use perfectplay_connect4::{Board, Budget, Connect4, Player, Solver};

const WIDTH: usize = 5;
const HEIGHT: usize = 4;
const CELLS: usize = WIDTH * HEIGHT;
/// The columns played before the ladder's position, which leaves minimax a few million nodes.
const OPENING: [usize; 8] = [2, 1, 3, 2, 0, 4, 1, 3];
/// A prime, so that every column has a say in the slot.
const CACHE_SLOTS: usize = 2039;
const LEFT_TO_RIGHT: [usize; WIDTH] = [0, 1, 2, 3, 4];
const CENTRE_FIRST: [usize; WIDTH] = [2, 1, 3, 0, 4];

/// A way to hold the small board.
trait Grid {
    fn has_room(&self, column: usize) -> bool;
    /// Drops a disc, and returns whether it wins.
    fn play(&mut self, column: usize) -> bool;
    fn undo(&mut self, column: usize);
}

/// Columns of discs. A win is found by walking the four lines through the new disc.
struct LineScan {
    rules: Connect4,
    columns: Vec<Vec<bool>>,
    mover: bool,
}

impl LineScan {
    fn new(rules: Connect4) -> Self {
        Self {
            rules,
            columns: vec![Vec::new(); rules.width()],
            mover: false,
        }
    }
}

impl Grid for LineScan {
    fn has_room(&self, column: usize) -> bool {
        self.columns[column].len() < self.rules.height()
    }

    fn play(&mut self, column: usize) -> bool {
        let (row, disc, reach) = (
            self.columns[column].len(),
            self.mover,
            self.rules.connect() - 1,
        );
        self.columns[column].push(disc);
        self.mover = !disc;
        let run = |right: isize, up: isize| {
            let cell = |step| {
                let discs = self.columns.get(column.wrapping_add_signed(right * step))?;
                discs.get(row.wrapping_add_signed(up * step))
            };
            (1..=reach as isize)
                .take_while(|&step| cell(step) == Some(&disc))
                .count()
        };
        let is_line = |(right, up): (isize, isize)| run(right, up) + run(-right, -up) >= reach;
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(is_line)
    }

    fn undo(&mut self, column: usize) {
        self.columns[column].pop();
        self.mover = !self.mover;
    }
}

/// The crate's segment counters. It also keeps a key and a history, and checks each move.
impl Grid for Board {
    fn has_room(&self, column: usize) -> bool {
        self.can_play(column)
    }

    fn play(&mut self, column: usize) -> bool {
        Board::play(self, column);
        self.winner().is_some()
    }

    fn undo(&mut self, _: usize) {
        Board::undo(self);
    }
}

/// One bit a cell, and a spare bit above each column.
#[derive(Clone, Copy, Default)]
struct Bitboard {
    mover: u32,
    filled: u32,
}

impl Bitboard {
    fn next_cell(self, column: usize) -> u32 {
        let bottom = 1 << (column * (HEIGHT + 1));
        (self.filled + bottom) & !self.filled & (bottom * ((2 << HEIGHT) - 1))
    }
}

impl Grid for Bitboard {
    fn has_room(&self, column: usize) -> bool {
        self.filled >> (column * (HEIGHT + 1) + HEIGHT - 1) & 1 == 0
    }

    fn play(&mut self, column: usize) -> bool {
        let cell = self.next_cell(column);
        let discs = self.mover | cell;
        self.mover ^= self.filled;
        self.filled |= cell;
        [1, HEIGHT, HEIGHT + 1, HEIGHT + 2].into_iter().any(|step| {
            let pairs = discs & discs >> step;
            pairs & pairs >> (2 * step) != 0
        })
    }

    fn undo(&mut self, column: usize) {
        self.filled ^= self.next_cell(column) >> 1;
        self.mover ^= self.filled;
    }
}

/// Negamax, with each classic step switched on or off.
struct Search<G> {
    grid: G,
    prunes: bool,
    order: [usize; WIDTH],
    /// Gives a position's key if the cache is on.
    key: fn(&G) -> Option<u32>,
    /// Each slot holds a key and the bounds on its score.
    cache: Vec<(u32, i32, i32)>,
    nodes: u64,
}

impl<G: Grid> Search<G> {
    /// The ladder position's score, and the nodes that it took.
    fn run(grid: G, prunes: bool, order: [usize; WIDTH], key: fn(&G) -> Option<u32>) -> (i32, u64) {
        let mut search = Self {
            grid,
            prunes,
            order,
            key,
            cache: vec![(0, 0, 0); CACHE_SLOTS],
            nodes: 0,
        };
        for column in black_box(OPENING) {
            search.grid.play(column);
        }
        let most = CELLS as i32;
        (
            search.score(CELLS - OPENING.len(), -most, most),
            search.nodes,
        )
    }

    fn score(&mut self, empty: usize, alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        if empty == 0 {
            return 0;
        }
        let key = (self.key)(&self.grid);
        let known = key.map(|key| self.cache[key as usize % CACHE_SLOTS]);
        let known = known.filter(|&(stored, ..)| Some(stored) == key);
        let (_, low, high) = known.unwrap_or((0, i32::MIN, i32::MAX));
        if low >= beta || low == high {
            return low;
        }
        if high <= alpha {
            return high;
        }
        let mut best = i32::MIN;
        for column in self.order {
            if self.grid.has_room(column) {
                best = best.max(if self.grid.play(column) {
                    empty.div_ceil(2) as i32
                } else {
                    -self.score(empty - 1, -beta, -alpha.max(best))
                });
                self.grid.undo(column);
                if self.prunes && best >= beta {
                    break;
                }
            }
        }
        if let Some(key) = key {
            let low = if best > alpha { best } else { low };
            let high = if best < beta { best } else { high };
            self.cache[key as usize % CACHE_SLOTS] = (key, low, high);
        }
        best
    }
}

fn ladder(criterion: &mut Criterion) {
    let rules = Connect4::new(WIDTH, HEIGHT, 4).unwrap();
    let bits = |prunes, order, key| Search::run(Bitboard::default(), prunes, order, key);
    let solver = || {
        let mut board = rules.board();
        for column in OPENING {
            board.play(column);
        }
        let mut solver = Solver::new(rules).unwrap().with_table_bytes(1 << 16);
        (
            solver.score(&board, &Budget::new()).unwrap().get(),
            solver.nodes(),
        )
    };
    let steps: [(_, &dyn Fn() -> (i32, u64)); 7] = [
        ("minimax, line scan", &|| {
            Search::run(
                LineScan::new(black_box(rules)),
                false,
                LEFT_TO_RIGHT,
                |_| None,
            )
        }),
        ("minimax, segment counters", &|| {
            Search::run(rules.board(), false, LEFT_TO_RIGHT, |_| None)
        }),
        ("minimax, bitboards", &|| {
            bits(false, LEFT_TO_RIGHT, |_| None)
        }),
        ("alpha-beta", &|| bits(true, LEFT_TO_RIGHT, |_| None)),
        ("centre first", &|| bits(true, CENTRE_FIRST, |_| None)),
        ("cache", &|| {
            bits(true, CENTRE_FIRST, |grid| Some(grid.mover + grid.filled))
        }),
        ("Solver", &solver),
    ];

    let (expected, _) = solver();
    let mut group = criterion.benchmark_group("ladder");
    for (name, step) in steps {
        let (score, nodes) = step();
        assert_eq!(score, expected, "{name}");
        group.bench_function(format!("{name} ({nodes} nodes)"), |bencher| {
            bencher.iter(step);
        });
    }
}

/// Positions from random games in which nobody makes or is offered a win in one.
fn positions(rules: Connect4, plies: usize, count: usize) -> Vec<Board> {
    fn has_win(board: &Board) -> bool {
        board
            .legal_moves()
            .any(|column| Grid::play(&mut board.clone(), column))
    }
    let mut rng = fastrand::Rng::with_seed(plies as u64);
    let game = || {
        let mut board = rules.board();
        while board.ply() < plies {
            let is_quiet = |&column: &usize| {
                let mut next = board.clone();
                !Grid::play(&mut next, column) && !has_win(&next)
            };
            board.play(rng.choice(board.legal_moves().filter(is_quiet).collect::<Vec<_>>())?);
        }
        Some(board)
    };
    std::iter::repeat_with(game).flatten().take(count).collect()
}

/// The time for a set of positions, with the table cleared outside the timing.
fn solver(criterion: &mut Criterion) {
    let standard = Connect4::STANDARD;
    let sets = [
        ("7x6", standard, 24, 20),
        ("7x6", standard, 16, 20),
        ("7x6", standard, 10, 5),
        ("6x5", Connect4::new(6, 5, 4).unwrap(), 4, 5),
        ("9x7 connect 5", Connect4::new(9, 7, 5).unwrap(), 40, 5),
    ];
    let mut group = criterion.benchmark_group("solver");
    for (name, rules, plies, count) in sets {
        let boards = positions(rules, plies, count);
        let mut solver = Solver::new(rules)
            .unwrap()
            .without_book()
            .with_table_bytes(8 << 20);
        let mut time = |board| {
            solver.clear();
            let started = Instant::now();
            black_box(solver.score(board, &Budget::new()).unwrap());
            started.elapsed()
        };
        group.bench_function(
            format!("{name}, {count} positions of ply {plies}"),
            |bencher| {
                bencher
                    .iter_custom(|rounds| (0..rounds).flat_map(|_| &boards).map(&mut time).sum());
            },
        );
    }
}

fn player(criterion: &mut Criterion) {
    for side in [12, 32] {
        let rules = Connect4::new(side, side, 4).unwrap();
        let (board, budget) = (rules.board(), Budget::new().with_nodes(100_000));
        criterion.bench_function(&format!("player/{side}x{side}, 100000 nodes"), |bencher| {
            bencher.iter(|| Player::new(rules).choose_move(&board, &budget));
        });
    }
}

fn count(criterion: &mut Criterion) {
    criterion.bench_function("count/7x6, ply 9", |bencher| {
        bencher.iter(|| Connect4::STANDARD.board().count(9, &Budget::new()));
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1500));
    targets = ladder, solver, player, count
}
criterion_main!(benches);
