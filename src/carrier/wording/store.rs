//! What to do about a store that is damaged, unfinished or missing.

use crate::fault::StoreFault;

pub fn remedy(fault: &StoreFault) -> Option<String> {
    Some(match fault {
        StoreFault::Damaged { backward, .. } => {
            let flag = if *backward { " --backward" } else { "" };
            format!("rebuild it with the same `lastpeg explore{flag}`, or delete the store")
        }
        StoreFault::Contradiction { .. } | StoreFault::Misstated { .. } => {
            "delete the store and explore again".into()
        }
        StoreFault::Unfinished { .. } => "run the same `lastpeg explore` again to resume".into(),
        StoreFault::NoStore { .. } => "`lastpeg explore` makes one with the same flags".into(),
        _ => return None,
    })
}
