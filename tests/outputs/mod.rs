//! The files that the programs write, and users' text in what they print.
