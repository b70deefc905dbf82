//! The commands, with their input piped.

use clap::Parser;

use crate::Cli;
use crate::common::Console;

const FIRST: &str = "--game bulls-and-cows --policy first";

/// The lines of stdout joined by `|`, and stderr.
fn run(args: &str, input: &str) -> (String, String) {
    let cli = Cli::parse_from(format!("codebreaker {args}").split_whitespace());
    let (results, remarks) = Console::piped(input, |console| cli.run(console)).unwrap();
    (results.lines().collect::<Vec<_>>().join("|"), remarks)
}

fn hidden_secret(rules: &str) -> String {
    let (results, _) = run(&format!("play --seed 1 {rules}"), "quit");
    results.strip_prefix("secret: ").unwrap().to_owned()
}

#[test]
fn assist_asks_again_after_a_wrong_or_garbled_answer() {
    let input = "0 0\nwhat\n0 1\n3 0\n2 0\n2 0\n2 0\n3 0\n";
    let (results, remarks) = run(&format!("assist {FIRST} --secret 3456"), input);
    assert!(results.ends_with("guess: 1956|guess: 2456|secret: 3456"));
    assert!(remarks.contains("the answer to 0123 is 0,1, not 0,0") && remarks.contains("'what'"));
}

#[test]
fn assist_undoes_and_stops_at_the_end_of_input() {
    let (results, _) = run(&format!("assist {FIRST}"), "0 0\nundo\n0 1\n");
    assert_eq!(results, "guess: 0123|guess: 4567|guess: 0123|guess: 1456");
}

#[test]
fn assist_goes_on_after_an_earlier_answer_is_corrected() {
    let (results, remarks) = run(&format!("assist {FIRST}"), "0 0\n0 1\n9=0 0\n1=0 1\n");
    assert!(results.contains("suspects: 1 2|clue 1 (0123=0,0) could have been: 0,1"));
    assert!(remarks.contains("numbered 1 to 2"));
    assert!(results.ends_with("|guess: 1489"), "{results}");
}

#[test]
fn assist_follows_a_saved_strategy_with_its_rules() {
    let path = std::env::temp_dir().join(format!("codebreaker-{}.json", std::process::id()));
    run(
        &format!(
            "tree --length 2 --symbols abc --opener cc --json {}",
            path.display()
        ),
        "",
    );
    let (results, _) = run(
        &format!("assist --strategy {}", path.display()),
        "0 0\n2 0\n",
    );
    std::fs::remove_file(path).unwrap();
    assert_eq!(results, "guess: cc|guess: aa|secret: aa");
}

#[test]
fn play_counts_only_the_guesses_that_stand() {
    let input = format!("7777\n1111\nundo\n1111\n{}\n", hidden_secret(""));
    let (results, remarks) = run("play --seed 1", &input);
    assert!(results.ends_with("feedback: 4,0|guesses: 2"));
    assert!(remarks.contains("symbol '7'"));
}

#[test]
fn a_duel_gives_the_computer_its_last_turn() {
    let secret = hidden_secret(FIRST);
    for (input, winner) in [
        (format!("{secret}\n0 1\n"), "you"),
        (format!("{secret}\n4 0\n"), "draw"),
        (format!("{secret}\nundo\n0123\n4 0\n"), "computer"),
    ] {
        let (results, _) = run(&format!("duel --seed 1 {FIRST}"), &input);
        assert!(
            results.ends_with(&format!("secret: {secret}|winner: {winner}")),
            "{results}"
        );
    }
}

#[test]
fn an_unproved_tree_says_so() {
    let (results, remarks) = run("tree --policy optimal --seconds 0", "");
    assert!(results.contains("proved: no|lower bound: ") && remarks.contains("time limit"));
}

#[test]
fn a_slip_is_refused_before_the_work_and_loses_nothing() {
    let path = std::env::temp_dir().join(format!("codebreaker-{}.txt", std::process::id()));
    std::fs::write(&path, "crane slate").unwrap();
    let words = path.display();
    for (args, cause) in [
        (
            format!("tree --words {words} --json {words}"),
            "is a word list",
        ),
        (format!("tree --json {words}"), "something else"),
        (format!("tree --json {words}/tree.json"), "no such folder"),
        (
            format!("--words {words} sieve --game mastermind"),
            "only one",
        ),
        ("sieve 1122=1,0 --seconds 0".into(), "time limit"),
    ] {
        let cli = Cli::parse_from(format!("codebreaker {args}").split_whitespace());
        let refusal = Console::piped("", |console| cli.run(console)).unwrap_err();
        assert!(format!("{refusal:#}").contains(cause), "{refusal:#}");
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "crane slate");
    std::fs::remove_file(path).unwrap();
}
