//! The flags that mend a fault in the text of a puzzle or a position.

use crate::fault::{PasteFault, PegFault};

pub fn remedy(fault: &PasteFault) -> Option<String> {
    let remedy = match fault {
        PasteFault::Field { source, .. } => return super::remedy(source),
        PasteFault::FitsOther { board, .. } => return Some(format!("give --board {board}")),
        PasteFault::UnknownSymbol { .. } => {
            "or name the peg with --peg, or all three with --symbols"
        }
        PasteFault::NeitherPegNorEmpty { .. } => {
            "name the peg with --peg, or peg, empty and off the board as in --symbols 120"
        }
        PasteFault::WhichIsPeg { .. } => "name it with --peg",
        PasteFault::WhichIsOff { .. } => "or give --symbols",
        PasteFault::OddSymbol { .. } | PasteFault::PegIsOff { .. } => {
            "if it is meant, name peg, empty and off the board with --symbols"
        }
        PasteFault::RowCount { found: 2.., .. } => "for another board, give --board",
        PasteFault::SeveralGrids { .. } | PasteFault::SecondNumber => "give it as --batch FILE",
        PasteFault::NoGrid { .. } => "in a batch, start a title with #",
        PasteFault::NumberedPegs { .. } => "for numbers, give --numbered",
        PasteFault::OutOfLine { triangular: true, .. } => {
            "for a triangle, give --lattice triangular"
        }
        _ => return None,
    };
    Some(remedy.to_owned())
}

pub fn peg_remedy(fault: &PegFault) -> Option<String> {
    let is_digits = |text: &str, last| text.bytes().all(|byte| (b'0'..=last).contains(&byte));
    let remedy = match fault {
        PegFault::NotAHole { found, .. } if !found.is_empty() && is_digits(found, b'9') => {
            "for holes by number, give --numbered"
        }
        PegFault::NoSuchHole { found, .. } if found == "0" => "to count from 0, give --numbered=0",
        PegFault::NumberTooLarge { found, .. }
            if is_digits(found.trim_matches(['\'', '…']), b'2') =>
        {
            "if its digits are cells, name them as in --symbols 102"
        }
        _ => return None,
    };
    Some(remedy.to_owned())
}
