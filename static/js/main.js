import "./commands.js";
import "./controls.js";
import "./drafts.js";
import "./focus.js";
import "./live.js";
import "./results.js";
