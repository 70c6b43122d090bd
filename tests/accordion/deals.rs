//! Deals by seed and by PySolFC number.

use lastpeg::ErrorKind;
use lastpeg::accordion::Row;

use super::{deck, rows};

#[test]
fn a_seed_always_gives_the_same_deals() {
    for (seed, index, deal) in [
        (
            0,
            0,
            "5S 8H AD 9C 4D TC 7C 6D TD KH QH 3H TH QC 3S AS 6C KS 6S JH 7H 7D AH 5D 4S 2C \
             2D 9D 4H JC AC 6H 3D 2H 4C JD KC 8C 9S 5H TS 8S 9H QD 8D 5C JS 7S KD QS 2S 3C",
        ),
        (
            1,
            0,
            "7D 4D 3S 9S 7S QC AS 4S KD 3H 5C AC 9C 8C 8D 3C QS 2H 2C 8S 5S 6C JD TD KC KH \
             8H KS AD 5D 4C 9D 3D AH TS QD JH 2S QH JC 9H 4H 6H 6D 7H 5H TH 2D JS 7C TC 6S",
        ),
        (
            1,
            999,
            "KC AH JH AD 4C 6D 8C 4S KH TC 5S TH 3D QD 6S TD 6H KD AC QH 7S 4H KS 2S 5C 2D \
             QC 7D 5D QS 9C JD AS 9S 6C 9D 5H 9H 3H 2C 8S 4D 3C 2H 3S 7C JC 7H JS TS 8H 8D",
        ),
        (
            u64::MAX,
            1,
            "2D 5D 8S JH KC 4D 5S 6D 5H 3C 3S AS AC 6C 6H TS 6S 8C JS KD 8H 9D 5C TH QH AD \
             7S 9H 3H KS 4C 2S JD QS 4S QD 4H TC TD 8D 2H 2C 9C JC KH QC 9S 3D AH 7D 7H 7C",
        ),
    ] {
        assert_eq!(Row::seeded(seed, index).to_string(), deal);
    }
}

#[test]
fn every_card_is_as_likely_in_every_place() {
    const EXPECTED: f64 = 500.0;
    let mut counts = [[0.0; 52]; 52];
    let deck = deck();
    for index in 0..52 * EXPECTED as u64 {
        let deal = Row::seeded(10, index);
        for (&card, places) in deck.iter().zip(&mut counts) {
            places[deal.place(card).unwrap()] += 1.0;
        }
    }
    let misfit = |count: &f64| (count - EXPECTED).powi(2) / EXPECTED;
    let chi_squared: f64 = counts.as_flattened().iter().map(misfit).sum();
    // The mean is 52 × 51, and the standard deviation about 74.
    assert!((2350.0..2950.0).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn pysol_numbers_give_the_reference_deals() {
    let records: Vec<_> = rows(include_str!("../data/accordion-pysol.tsv")).collect();
    assert_eq!(records.len(), 12);
    for fields in records {
        assert_eq!(Row::pysol(fields[0]).unwrap().to_string(), fields[1], "{}", fields[0]);
    }
}

#[test]
fn pysol_numbers_are_read_as_shown_and_within_their_range() {
    for (spelt, plain) in [("MS617", "617"), ("#1234-5678-9012", "123456789012"), (" 007 ", "7")] {
        assert_eq!(Row::pysol(spelt).unwrap(), Row::pysol(plain).unwrap());
    }
    assert!(Row::pysol("100000000000000000000").is_ok() && Row::pysol("ms8589934591").is_ok());
    for bad in ["", "0", "-1", "1.5", "ms", "ms0", "ms8589934592", "100000000000000000001", "x"] {
        assert_eq!(Row::pysol(bad).unwrap_err().kind(), ErrorKind::Input, "{bad}");
    }
}

#[test]
fn a_range_of_pysol_numbers_is_never_one_number() {
    let games = |range| Row::pysol_range(range).map(Vec::from_iter);
    let deals = |names: [&str; 3]| names.map(|name| Row::pysol(name).unwrap());
    assert_eq!(games("1-3").unwrap(), deals(["1", "2", "3"]));
    assert_eq!(games("31999..32001").unwrap(), deals(["31999", "32000", "32001"]));
    assert_eq!(games("ms31999-32001").unwrap(), deals(["ms31999", "ms32000", "ms32001"]));
    for bad in ["1,2", "1 2", "3-1", "1-2-3", "1000-2000", "1-ms3"] {
        assert!(games(bad).is_err() && Row::pysol(bad).is_err(), "{bad}");
    }
    assert!(Row::pysol("1-3").unwrap_err().to_string().contains("a range"));
}

#[test]
fn a_slip_in_a_deck_names_the_cards_as_they_were_written() {
    let deck = Row::pysol("1").unwrap().to_string().replace('T', "10");
    let error = deck.replace("6H", "10D").parse::<Row>().unwrap_err();
    assert_eq!(error.to_string(), "10D is repeated: it is card 34 and card 52; 6H is missing");
    let short: Row = deck.replace("10S", "").parse().unwrap();
    assert_eq!(short.shortfall().unwrap().to_string(), "the row has 51 cards; 10S is missing");
    assert!(deck.parse::<Row>().unwrap().shortfall().is_none());
}

#[test]
fn a_short_deal_is_the_start_of_the_whole() {
    let deal = Row::seeded(1, 0);
    assert_eq!(deal.first(18).unwrap().cards(), &deal.cards()[..18]);
    assert!(deal.first(0).is_err() && deal.first(53).is_err());
}
