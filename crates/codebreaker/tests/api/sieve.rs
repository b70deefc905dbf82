//! The sieve, against filtering a list.

use fastrand::Rng;
use perfectplay_codebreaker::{Budget, Clue, Deduction, Error, Feedback, Game, Scoring, Sieve};
use proptest::prelude::*;

use crate::plain;
use crate::random::{self, after};

const RUSSIAN: &str = "абвгдежзийклмнопрстуфхцчшщъыьэюя";

proptest! {
    #![proptest_config(random::config(40))]

    /// The larger games are split into heads and tails.
    #[test]
    fn the_sieve_agrees_with_a_filter(seed: u64, most in prop::sample::select(&[500, 200_000][..])) {
        let rng = &mut Rng::with_seed(seed);
        let game = random::game(rng, most);
        let mut sieve = random::position(rng, &game, 40);
        for _ in 0..2 {
            let expected = plain::candidates(&game, sieve.clues());
            prop_assert_eq!(sieve.count(), expected.len() as u64);
            prop_assert_eq!(&sieve.candidates().collect::<Vec<_>>(), &expected);
            prop_assert_eq!(sieve.secret(), (expected.len() == 1).then(|| expected[0]));
            let guess = game.random_secret(seed);
            let largest = plain::parts(&game, &guess, &expected).values().map(|part| part.len() as u64).max();
            prop_assert_eq!(Some(sieve.assess(&guess, &Budget::new())?.largest_part()), largest);
            sieve.undo();
        }
    }

    #[test]
    fn suspects_are_the_clues_whose_removal_leaves_a_candidate(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let game = random::game(rng, 600);
        let mut sieve = Sieve::new(&game)?;
        while sieve.count() > 0 {
            let [guess, secret] = [(); 2].map(|()| game.random_secret(rng.u64(..)));
            sieve.add(Clue::new(guess, game.score(&guess, &secret)), &Budget::new())?;
        }
        // A later clue is no suspect, but it narrows the corrections.
        let guess = game.random_secret(seed);
        sieve.add(Clue::new(guess, game.score(&guess, &game.random_secret(!seed))), &Budget::new())?;
        let mut expected = Vec::new();
        for index in 0..sieve.clues().len() {
            let mut others = sieve.clues().to_vec();
            let guess = others.remove(index).guess();
            let (mut without, left) = (sieve.clone(), plain::candidates(&game, &others));
            prop_assert_eq!(without.remove(index, &Budget::new())?.guess(), guess);
            prop_assert_eq!((without.clues(), without.count()), (&others[..], left.len() as u64));
            let answers = plain::parts(&game, &guess, &left).into_keys().collect::<Vec<_>>();
            expected.extend((!answers.is_empty()).then_some((index, answers)));
        }
        let suspects = sieve.suspects(&Budget::new()).unwrap();
        let found = suspects.iter().map(|suspect| (suspect.index(), suspect.corrections().to_vec()));
        prop_assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn five_distinct_letters_of_thirty_two() {
    let game = Game::new(5, RUSSIAN).unwrap().with_repeats(false).unwrap();
    assert_eq!(after(&game, "").count(), 24_165_120);
    assert_eq!(after(&game, "буква=0,0").count(), 27 * 26 * 25 * 24 * 23);
    assert_eq!(after(&game, "буква=0,1 число=0,2 метод=1,0").count(), 74520);
}

#[test]
fn a_hundred_million_codes() {
    let game = Game::new(8, "0123456789").unwrap();
    assert_eq!(after(&game, "00112233=0,0").count(), 6_u64.pow(8));
}

#[test]
fn a_wrong_answer_can_be_corrected() {
    let mut sieve = after(
        &Game::bulls_and_cows(),
        "0123=0,1 4567=0,0 1465=1,2 7856=2,0 3456=3,0",
    );
    let [suspect] = &sieve.suspects(&Budget::new()).unwrap()[..] else {
        panic!("one suspect");
    };
    assert_eq!((sieve.count(), suspect.index()), (0, 1));
    assert_eq!(suspect.clue().to_string(), "4567=0,0");
    sieve
        .correct(1, suspect.corrections()[0], &Budget::new())
        .unwrap();
    assert!(sieve.count() > 0 && sieve.suspects(&Budget::new()).unwrap().is_empty());
    assert_eq!(
        sieve.correct(5, suspect.corrections()[0], &Budget::new()),
        Err(Error::NoSuchClue(5))
    );
}

#[test]
fn an_impossible_answer_changes_nothing() {
    let game = Game::mastermind();
    let mut sieve = after(&game, "1122=1,0");
    for clue in ["1234=3,1", "1111=0,1", "1234=5,0", "1234=200,200"] {
        assert_eq!(
            sieve.add(game.parse_clue(clue).unwrap(), &Budget::new()),
            Err(Error::ImpossibleClue(clue.into()))
        );
    }
    assert!(
        sieve
            .correct(0, Feedback::Counts { exact: 3, near: 1 }, &Budget::new())
            .is_err()
    );
    assert_eq!((sieve.clues().len(), sieve.count()), (1, 256));
}

#[test]
fn only_the_secret_gets_the_winning_answer() {
    for scoring in [Scoring::Counts, Scoring::Marks] {
        let game = Game::new(3, "abc").unwrap().with_scoring(scoring);
        let secret = game.random_secret(1);
        for guess in game.guesses() {
            assert_eq!(game.is_win(game.score(&guess, &secret)), guess == secret);
        }
    }
}
