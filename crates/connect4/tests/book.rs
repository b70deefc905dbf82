//! Building, resuming, opening and using books.

#[allow(dead_code)]
mod games;

use games::seeded;
use perfectplay_connect4::{
    Board, Book, BookBuilder, BookFault, Budget, Connect4, Error, Outcome, Solver,
};
use perfectplay_search::AlphaBeta;
use proptest::prelude::*;
use rustc_hash::FxHashSet;

fn small() -> Connect4 {
    Connect4::new(5, 4, 4).unwrap()
}

fn solver(rules: Connect4) -> Solver {
    Solver::new(rules).unwrap().with_table_bytes(1 << 20)
}

fn builder(rules: Connect4, depth: usize) -> BookBuilder {
    BookBuilder::new(rules, depth, &Budget::new()).unwrap()
}

/// Finishes a build, and appends to its checkpoint.
fn finish(builder: &mut BookBuilder, mut solver: Solver, checkpoint: &mut Vec<u8>) -> Book {
    let save = |bytes: &[u8]| {
        checkpoint.extend(bytes);
        Ok::<(), Error>(())
    };
    builder.build(&mut solver, &Budget::new(), save).unwrap()
}

fn build(rules: Connect4, depth: usize) -> (Book, Vec<u8>) {
    let mut checkpoint = Vec::new();
    let book = finish(
        &mut builder(rules, depth),
        solver(rules).with_threads(2),
        &mut checkpoint,
    );
    (book, checkpoint)
}

fn children(board: &Board) -> impl Iterator<Item = Board> {
    board.legal_moves().map(|column| {
        let mut child = board.clone();
        child.play(column);
        child
    })
}

/// The distinct positions of each ply, finished games included.
fn layers(rules: Connect4) -> impl Iterator<Item = FxHashSet<Board>> {
    let first = FxHashSet::from_iter([rules.board()]);
    std::iter::successors(Some(first), |layer| {
        Some(layer.iter().flat_map(children).collect())
    })
}

fn assert_agrees_with_its_children(book: &Book) {
    let score = |board: &Board| book.score(board).unwrap();
    for board in layers(book.rules()).take(book.depth()).flatten() {
        match children(&board).map(|child| -score(&child)).max() {
            Some(best) => assert_eq!(score(&board), best, "{board}"),
            None => assert_eq!(score(&board).value(&board), board.outcome().unwrap().into()),
        }
    }
}

#[test]
fn a_small_book_agrees_with_its_children_and_with_plain_search() {
    for (rules, depth) in [(small(), 8), (Connect4::new(4, 3, 3).unwrap(), 12)] {
        let (book, _) = build(rules, depth);
        assert_agrees_with_its_children(&book);

        let (mut plain, mut rng) = (AlphaBeta::new(rules), fastrand::Rng::with_seed(7));
        for (ply, layer) in layers(rules).take(depth + 1).enumerate() {
            let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss];
            let counted: u64 = outcomes
                .iter()
                .map(|&outcome| book.count(ply, outcome))
                .sum();
            assert_eq!(counted, layer.len() as u64);
            for board in layer
                .iter()
                .filter(|_| rng.usize(..layer.len()) < 4 * ply.saturating_sub(3))
            {
                let value = plain.value(board, &Budget::new()).unwrap();
                assert_eq!(book.score(board).unwrap().value(board), value, "{board}");
            }
        }
    }
}

#[test]
#[cfg(feature = "book")]
fn the_shipped_book_is_whole_and_has_the_published_counts() {
    let book = Book::shipped(Connect4::STANDARD).unwrap();
    assert!(book.as_bytes().len() <= 512 << 10);
    assert_eq!(Book::from_bytes(book.as_bytes()).as_ref(), Ok(&book));
    assert_agrees_with_its_children(&book);
    // From arXiv 2507.05267.
    let counts = |ply| [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|end| book.count(ply, end));
    assert_eq!(counts(2), [27, 12, 10]);
    assert_eq!(counts(7), [17_507, 5944, 31_408]);
    assert_eq!(counts(8), [124_624, 14_676, 44_975]);

    let mut solver = solver(Connect4::STANDARD);
    let scores = solver
        .column_scores(&book.rules().board(), &Budget::new())
        .unwrap();
    let scores: Vec<_> = scores.iter().flatten().map(|score| score.get()).collect();
    assert_eq!((scores, solver.nodes()), (vec![-2, -1, 0, 1, 0, -1, -2], 0));
}

#[test]
fn zeros_in_place_of_the_last_writes_are_dropped() {
    let rules = Connect4::new(4, 4, 3).unwrap();
    let (_, whole) = build(rules, 2);
    let (header, record) = (19, 6);
    for cut in 0..=whole.len() {
        let mut checkpoint = whole[..cut].to_vec();
        checkpoint.resize(4096, 0);
        let kept = builder(rules, 2).resume(&checkpoint).unwrap();
        assert!(cut < header || kept + record > cut);
        assert_eq!(checkpoint[..kept], whole[..kept]);
    }
}

#[test]
fn a_build_cut_off_at_any_byte_resumes_with_nothing_lost() {
    let rules = Connect4::new(4, 4, 3).unwrap();
    let (book, whole) = build(rules, 2);
    let positions = builder(rules, 2).remaining();
    let (header, record) = (19, 6);
    assert_eq!(whole.len(), header + positions * record);
    for cut in 0..=whole.len() {
        let mut again = builder(rules, 2);
        let mut checkpoint = whole[..again.resume(&whole[..cut]).unwrap()].to_vec();
        assert_eq!(
            again.remaining(),
            positions - cut.saturating_sub(header) / record
        );
        assert_eq!(finish(&mut again, solver(rules), &mut checkpoint), book);

        let mut third = builder(rules, 2);
        assert_eq!(third.resume(&checkpoint), Ok(whole.len()));
        assert_eq!(third.remaining(), 0);
    }
}

#[test]
fn a_build_out_of_budget_carries_on() {
    let mut builder = builder(small(), 4);
    let positions = builder.remaining();
    let budget = Budget::new().with_nodes(20_000);
    let stopped = builder.build(&mut solver(small()), &budget, |_| Ok(()));
    assert!(matches!(stopped, Err(Error::Exhausted(_))));
    assert!((1..positions).contains(&builder.remaining()));
    assert_eq!(
        finish(&mut builder, solver(small()), &mut Vec::new()),
        build(small(), 4).0
    );
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    let (book, checkpoint) = build(small(), 2);
    let bytes = book.as_bytes();
    assert_eq!(Book::from_bytes(bytes).as_ref(), Ok(&book));
    let fault = |bytes: &[u8]| match Book::from_bytes(bytes) {
        Err(Error::Book(fault)) => fault,
        other => panic!("{other:?}"),
    };
    for at in 0..bytes.len() {
        assert!(matches!(fault(&bytes[..at]), BookFault::Truncated { .. }));
        let mut flipped = bytes.to_vec();
        flipped[at] ^= 4;
        match at {
            0..6 => assert!(matches!(fault(&flipped), BookFault::WrongKind { .. })),
            6 => assert_eq!(fault(&flipped), BookFault::Version(5)),
            7..15 => drop(fault(&flipped)),
            _ => assert_eq!(fault(&flipped), BookFault::Checksum),
        }
    }

    let other = Connect4::new(4, 5, 4).unwrap();
    let misused = solver(other)
        .with_book(book.clone())
        .score(&other.board(), &Budget::new());
    assert_eq!(
        misused,
        Err(Error::WrongBoard {
            expected: other,
            found: small()
        })
    );
    assert!(matches!(
        builder(other, 2).resume(&checkpoint),
        Err(Error::WrongBoard { .. })
    ));
    let deeper = builder(small(), 3).resume(&checkpoint);
    assert_eq!(
        deeper,
        Err(BookFault::Depth {
            expected: 3,
            found: 2
        }
        .into())
    );
    for at in 0..checkpoint.len() {
        let mut flipped = checkpoint.clone();
        flipped[at] ^= 1;
        assert!(builder(small(), 2).resume(&flipped).is_err());
    }
}

#[test]
fn a_book_too_deep_is_refused() {
    let rules = Connect4::STANDARD;
    let past_the_end = BookBuilder::new(rules, 43, &Budget::new());
    assert!(matches!(past_the_end, Err(Error::OutOfRange { .. })));
    let too_many = BookBuilder::new(rules, 20, &Budget::new().with_memory(1 << 20));
    assert!(matches!(too_many, Err(Error::Exhausted(_))));
}

/// Replaces the checksum, so that an edit reaches the checks behind it.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn the_search_consults_the_book_below_the_root() {
    let (book, _) = build(small(), 3);
    // The first entry is the empty board's.
    let mut rootless = book.as_bytes().to_vec();
    rootless.drain(15..18);
    rootless[11] -= 1;
    let rootless = Book::from_bytes(resealed(rootless)).unwrap();
    let empty = small().board();
    assert_eq!(rootless.score(&empty), None);

    let mut solver = solver(small()).with_book(rootless);
    assert_eq!(
        solver.score(&empty, &Budget::new()).ok(),
        book.score(&empty)
    );
    assert!((1..100).contains(&solver.nodes()));
}

#[test]
fn files_of_format_1_still_open() {
    let rules = Connect4::new(4, 4, 3).unwrap();
    let (fresh, _) = build(rules, 3);
    let stored = Book::from_bytes(include_bytes!("stored/4x4-connect3.v1.book")).unwrap();
    for board in layers(rules).take(4).flatten() {
        assert!(stored.score(&board).is_some());
        assert_eq!(stored.score(&board), fresh.score(&board));
    }
    let mut resumed = builder(rules, 3);
    resumed
        .resume(include_bytes!("stored/4x4-connect3.v1.checkpoint"))
        .unwrap();
    assert_eq!(resumed.remaining(), 0);
    assert_eq!(finish(&mut resumed, solver(rules), &mut Vec::new()), fresh);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn an_edited_book_never_panics(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut bytes = include_bytes!("stored/4x4-connect3.v1.book").to_vec();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        let bytes = resealed(bytes);
        if let Ok(book) = Book::from_bytes(bytes.clone()) {
            prop_assert_eq!(book.as_bytes(), bytes);
            prop_assert!(book.count(2, Outcome::Win) < 200);
            let (rules, budget) = (book.rules(), Budget::new().with_nodes(1000));
            let line = solver(rules).with_book(book).best_line(&rules.board(), &budget);
            prop_assert!(line.unwrap_or_default().len() <= rules.cells());
        }
    }
}

#[test]
fn a_hopeless_depth_or_count_is_refused_without_filling_the_memory() {
    use perfectplay_connect4::Exhausted;

    let budget = Budget::new().with_memory(16 << 20).with_nodes(1_000_000);
    let refusal = Some(Error::Exhausted(Exhausted::Memory(16 << 20)));
    let rules = Connect4::STANDARD;
    assert_eq!(BookBuilder::new(rules, 20, &budget).err(), refusal);
    assert_eq!(rules.board().count(40, &budget).err(), refusal);
}
