//! The flags that mend a fault in the text of a puzzle or a position.

use crate::fault::PasteFault;

pub fn remedy(fault: &PasteFault) -> Option<String> {
    let remedy = match fault {
        PasteFault::Field { source, .. } => return super::remedy(source),
        PasteFault::UnknownSymbol { .. } => "or name the peg with --peg",
        PasteFault::NeitherPegNorEmpty { .. } => "name the peg with --peg",
        PasteFault::WhichIsPeg { .. } => "name it with --peg",
        PasteFault::OutOfLine { triangular: true, .. } => {
            "for a triangle, give --lattice triangular"
        }
        _ => return None,
    };
    Some(remedy.to_owned())
}
