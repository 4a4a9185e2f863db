mod decoding;
mod diagnostics;
mod lines;
mod reading;
mod slips;
