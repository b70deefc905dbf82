//! Fits the weights of the [`Guide`] by watching the solver work on random openings.
//!
//! The search reports how each guided move turned out, the network learns from a pool of those
//! reports, and the next opening is searched with the new weights. This improves on
//! `guide.weights`, and writes the result to a file that can take its place:
//!
//! ```text
//! WEIGHTS_OUT=FILE cargo test --release -p perfectplay-connect4 --lib -- --ignored --nocapture refit
//! ```

use std::cell::RefCell;

use super::guide::{BIAS_ROW, BIAS_SCALE, Guide, HIDDEN, Question, Row, SCALE};
use crate::{Budget, Connect4, Solver};

const OPENINGS: usize = 3000;
const NODES_PER_OPENING: u64 = 400_000;
const POOL: usize = 6_000_000;
const STEPS_PER_LESSON: usize = 3;
/// The largest input weight that a byte holds.
const LARGEST: f32 = 127.0 / SCALE;
const LEARNING_RATE: f32 = 0.004;

#[derive(Clone, Copy)]
struct Lesson {
    question: Question,
    /// The nodes that it took to answer "no", or `None` for "yes".
    nodes_to_fail: Option<u32>,
}

struct Trial {
    rows: Vec<Row>,
    lessons: Vec<Lesson>,
}

thread_local! {
    static TRIAL: RefCell<Option<Trial>> = const { RefCell::new(None) };
}

pub(super) fn rows_on_trial() -> Option<Vec<Row>> {
    TRIAL.with_borrow(|trial| trial.as_ref().map(|trial| trial.rows.clone()))
}

pub(super) fn observe(question: Question, found: i32, nodes: u64) {
    let nodes_to_fail = (found < question.target).then_some(nodes as u32);
    TRIAL.with_borrow_mut(|trial| {
        // A single node is a hit in the table, which says nothing of the position's difficulty.
        if let Some(trial) = trial.as_mut().filter(|_| nodes > 1) {
            trial.lessons.push(Lesson {
                question,
                nodes_to_fail,
            });
        }
    });
}

/// The guide's weights before rounding.
struct Student {
    guide: Guide,
    rows: Vec<[f32; HIDDEN]>,
}

fn scale(row: usize) -> f32 {
    if row == BIAS_ROW { BIAS_SCALE } else { SCALE }
}

impl Student {
    fn new(guide: Guide) -> Self {
        let widen =
            |(index, row): (usize, &Row)| row.map(|w| f32::from(w.cast_signed()) / scale(index));
        Self {
            rows: guide.rows.iter().enumerate().map(widen).collect(),
            guide,
        }
    }

    fn rounded(&self) -> Vec<Row> {
        let round = |(index, row): (usize, &[f32; HIDDEN])| {
            row.map(|weight| ((weight * scale(index)).round() as i8).cast_unsigned())
        };
        self.rows.iter().enumerate().map(round).collect()
    }

    /// One step of gradient descent: cross-entropy for the answer, least squares for the nodes.
    /// Returns the size of the errors.
    fn learn(
        &mut self,
        Lesson {
            question,
            nodes_to_fail,
        }: Lesson,
        rate: f32,
    ) -> f32 {
        let mut inputs = Vec::with_capacity(80);
        Guide::inputs(question, &self.guide.patterns(question), |row| {
            inputs.push(row);
        });
        let mut hidden = [0.0; HIDDEN];
        for &row in &inputs {
            add_scaled(&mut hidden, &self.rows[row], 1.0);
        }
        let hidden = hidden.map(|sum| sum.max(0.0));
        let [odds, log_nodes] = question.outputs().map(|(row, bias)| {
            let products = hidden
                .iter()
                .zip(self.rows[row])
                .map(|(unit, weight)| unit * weight);
            products.sum::<f32>() + self.rows[BIAS_ROW][bias]
        });
        let errors = [
            1.0 / (1.0 + (-odds).exp()) - f32::from(nodes_to_fail.is_none()),
            nodes_to_fail.map_or(0.0, |nodes| 0.3 * (log_nodes - (nodes as f32).ln())),
        ];

        let mut gradient = [0.0; HIDDEN];
        for ((row, bias), error) in question.outputs().into_iter().zip(errors) {
            add_scaled(&mut gradient, &self.rows[row], error);
            add_scaled(&mut self.rows[row], &hidden, -0.3 * rate * error);
            self.rows[BIAS_ROW][bias] -= rate * error;
        }
        let gradient = std::array::from_fn(|unit| gradient[unit] * f32::from(hidden[unit] > 0.0));
        for row in inputs {
            add_scaled(&mut self.rows[row], &gradient, -rate);
            self.rows[row] = self.rows[row].map(|weight| weight.clamp(-LARGEST, LARGEST));
        }
        errors[0].abs() + errors[1].abs()
    }
}

fn add_scaled(sum: &mut [f32; HIDDEN], term: &[f32; HIDDEN], factor: f32) {
    for (sum, term) in sum.iter_mut().zip(term) {
        *sum += factor * term;
    }
}

/// What a search of one random opening teaches.
fn lessons(rows: Vec<Row>, rng: &mut fastrand::Rng) -> Vec<Lesson> {
    let mut board = Connect4::STANDARD.board();
    for _ in 0..rng.usize(4..14) {
        // A move that is not legal just makes the opening shorter.
        let _ = board.try_play(rng.usize(..7));
    }
    TRIAL.set(Some(Trial {
        rows,
        lessons: Vec::new(),
    }));
    // A new solver takes the weights on trial.
    let solver = Solver::new(Connect4::STANDARD).unwrap();
    let mut solver = solver.without_book().with_table_bytes(8 << 20);
    // An unfinished search teaches as much as a finished one.
    let _ = solver.score(&board, &Budget::new().with_nodes(NODES_PER_OPENING));
    TRIAL.take().unwrap().lessons
}

#[test]
#[ignore = "takes minutes"]
fn refit() {
    let mut student = Student::new(Guide::new());
    let (mut rng, mut pool) = (fastrand::Rng::with_seed(1), Vec::new());
    for opening in 0..OPENINGS {
        let fresh = lessons(student.rounded(), &mut rng);
        let steps = STEPS_PER_LESSON * fresh.len();
        for lesson in fresh {
            if pool.len() < POOL {
                pool.push(lesson);
            } else {
                pool[rng.usize(..POOL)] = lesson;
            }
        }
        if pool.len() > POOL / 4 {
            let rate = LEARNING_RATE * (1.0 - opening as f32 / OPENINGS as f32);
            // Drawing first lets the cache misses overlap.
            let batch: Vec<_> = (0..steps).map(|_| pool[rng.usize(..pool.len())]).collect();
            let error: f32 = batch
                .into_iter()
                .map(|lesson| student.learn(lesson, rate))
                .sum();
            if opening % 100 == 0 && steps > 0 {
                println!("opening {opening}: mean error {:.3}", error / steps as f32);
            }
        }
    }
    let usual = || std::env::temp_dir().join("guide.weights").into();
    let path = std::env::var_os("WEIGHTS_OUT").unwrap_or_else(usual);
    std::fs::write(path, student.rounded().as_flattened()).unwrap();
}

#[test]
fn the_guide_predicts_far_better_than_blank_weights() {
    let mut trained = Student::new(Guide::new());
    assert_eq!(trained.rounded(), *trained.guide.rows);
    let mut blank = Student::new(Guide::new());
    blank.rows.fill([0.0; HIDDEN]);

    let mut rng = fastrand::Rng::with_seed(2);
    let seen: Vec<_> = (0..3)
        .flat_map(|_| lessons(trained.rounded(), &mut rng))
        .collect();
    let error = |student: &mut Student| seen.iter().map(|&it| student.learn(it, 0.0)).sum::<f32>();
    assert!(error(&mut trained) < error(&mut blank) / 2.0);
}
