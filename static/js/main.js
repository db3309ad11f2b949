import "./commands.js";
import "./controls.js";
import "./live.js";
import "./results.js";
