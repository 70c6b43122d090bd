//! What is counted up to symmetry, against brute force; and random boards of lines.
