//! Rule files that the user opens or pastes, and the patterns that name them.

use super::Action::*;
use super::*;

const RULE: &str =
    "@RULE Inks\nTry this:\nx = 1, y = 1\nA!\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
const PATTERN: &str = "#N Drops\nx = 2, y = 1, rule = Inks:T40,40\nAB!\n";

fn assert_is_open(harness: &Harness) {
    let status = harness.editor.status();
    assert_eq!((&*status.rule, harness.cells().len()), ("Inks:T40,40", 2), "{}", harness.notice());
    assert_eq!(status.name.unwrap(), "Drops");
}

#[test]
fn a_pattern_and_its_rule_file_open_in_either_order() {
    let ways: [fn(&mut Harness, &str, &str); 2] = [Harness::open, |harness, _, text| harness.paste(text)];
    for (first, second) in ways.into_iter().flat_map(|first| ways.map(|second| (first, second))) {
        let mut harness = Harness::empty();
        first(&mut harness, "Inks.rule", RULE);
        harness.set_rule("Life");
        second(&mut harness, "drops.rle", PATTERN);
        assert_is_open(&harness);

        let mut harness = Harness::empty();
        first(&mut harness, "drops.rle", PATTERN);
        assert!(
            harness.notice().ends_with("its file, Inks.rule, has not been opened"),
            "{}",
            harness.notice()
        );
        assert_eq!(harness.editor.status().offer.unwrap(), "Open Inks.rule");
        assert!(
            matches!(&harness.editor.take_events()[..], [Event::LacksRuleFile(name)] if name == "Inks.rule")
        );
        harness.act(&[Accept]);
        assert!(matches!(&harness.editor.take_events()[..], [Event::WantsFile(name)] if name == "Inks.rule"));
        second(&mut harness, "Inks.rule", RULE);
        assert_is_open(&harness);
    }
}

#[test]
fn a_pattern_no_longer_waits_for_its_rule_once_the_user_has_gone_on() {
    let mut harness = Harness::empty();
    harness.open("drops.rle", PATTERN);
    harness.paste("3o!");
    harness.open("Inks.rule", RULE);
    assert_eq!((&*harness.editor.status().rule, harness.cells().len()), ("Inks", 3));
}

#[test]
fn one_paste_may_hold_both_in_either_order() {
    for text in [format!("{RULE}\n{PATTERN}"), format!("{PATTERN}\n{RULE}")] {
        let mut harness = Harness::empty();
        harness.paste(&text);
        assert_is_open(&harness);
    }
}

#[test]
fn an_opened_rule_is_known_by_name_and_after_a_reload() {
    let mut harness = Harness::empty().keeping();
    harness.open("Inks.rule", RULE);
    harness.reload();
    for rule in ["Life", "Inks:T9,9"] {
        harness.set_rule(rule);
    }
    assert_eq!(harness.editor.status().rule, "Inks:T9,9");
}

#[test]
fn a_page_hears_of_no_flags_and_a_missing_rule_is_offered_whatever_the_folders() {
    let mut harness = Harness::empty();
    harness.editor.speak_to_a_page();
    for text in
        ["@RULE Inks\n@TABLE\n", r#"{"birth": [3], "cells": [[0, 0]]}"#, "x = 1, y = 1, rule = R2D2\no!"]
    {
        harness.open("a.txt", text);
        let notice = harness.notice();
        assert!(
            !notice.is_empty() && !notice.contains("--") && !notice.contains("folder"),
            "{text}: {notice}"
        );
    }
    harness.editor.find_rules_in(vec!["nowhere".into()]);
    harness.open("drops.rle", PATTERN);
    assert_eq!(harness.editor.status().offer.unwrap(), "Open Inks.rule");
}
