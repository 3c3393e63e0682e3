import { now } from "../client/clock.js";
import { Component } from "../vendor/lit.js";

/** Ticks by itself, so that a card is not drawn again every second. */
class Countdown extends Component {
  /** @override */
  static properties = { until: {}, label: {} };
  #timer = 0;

  constructor() {
    super();
    this.until = "";
    this.label = "{time}";
  }

  /** @override */
  connectedCallback() {
    super.connectedCallback();
    this.role = "timer";
    this.#timer = setInterval(() => this.requestUpdate(), 1000);
  }

  /** @override */
  disconnectedCallback() {
    super.disconnectedCallback();
    clearInterval(this.#timer);
  }

  /** @override */
  view() {
    const seconds = Math.max(0, Math.round((Date.parse(this.until) - now()) / 1000));
    this.toggleAttribute("urgent", seconds < 60);
    return this.label.replace("{time}", timeLeft(seconds));
  }
}

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds < 7200) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, size] = seconds < 172_800 ? ["hour", 3600] : ["day", 86_400];
  return Math.floor(seconds / size).toLocaleString(undefined, { style: "unit", unit });
}

customElements.define("holdpoint-countdown", Countdown);
