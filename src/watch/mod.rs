//! File events and the preview server.
