"""Seeded workloads on irregular ground: no tiles, and robots numbered in no spatial order."""
