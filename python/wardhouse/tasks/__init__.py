"""What a build trains and scores, each behind `protocol.Task`; see docs/architecture.md."""
