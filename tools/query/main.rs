//! `lastpeg-query`: answers questions about peg solitaire positions from the stored tables.

fn main() {}
