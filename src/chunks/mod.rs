//! R results, frozen or executed.
