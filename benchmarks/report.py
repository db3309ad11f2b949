from collections.abc import Mapping

Figures = dict[str, float]

# Each row's key, its target, and how its cell is written.
ROWS = [
    ("roll_over_empty", "≤ 12", "{roll_over_empty:.1f} ({roll_ms:.1f} ms over {empty_ms:.1f})"),
    ("roll_under_load", "≤ 5", "{roll_under_load:.2f} ({loaded_p95_ms:.1f} ms over {resting_p95_ms:.1f})"),
    ("click_over_floor", "≤ 2", "{click_over_floor:.2f} ({click_ms:.1f} ms over {floor_ms:.1f})"),
    (
        "driven_click_over_floor",
        "",
        "{driven_click_over_floor:.2f} ({driven_click_ms:.1f} ms over {driven_floor_ms:.1f})",
    ),
    ("first_load_kb", "≤ 80", "{first_load_kb:.1f} KB"),
    ("long_log_ratio", "≤ 1.2", "{long_log_ratio:.2f} ({long_log_ms:.1f} ms over {short_log_ms:.1f})"),
    ("idle_mib", "≤ 78", "{idle_mib:.1f} MiB"),
    ("load_p95_ms", "≤ 250", "{load_p95_ms:.0f} ms (median {load_median_ms:.0f})"),
    ("load_lost", "0", "{load_lost:.0f} of {load_deliveries:,.0f}"),
    ("load_mib", "≤ 350", "{load_mib:.0f} MiB"),
    ("move_s", "≤ 60", "{move_s:.1f} s ({export_s:.1f} out, {import_s:.1f} in)"),
]


def table(results: Mapping[str, Figures]) -> str:
    lines = ["| Measure | Target | SQLite | Postgres |", "|---|---|---|---|"]
    for key, target, cell in ROWS:
        columns = (results.get(database, {}) for database in ("sqlite", "postgres"))
        cells = (cell.format_map(figures) if key in figures else "" for figures in columns)
        lines.append(f"| `{key}` | {target} | {' | '.join(cells)} |")
    return "\n".join(lines)
