import { css } from "../vendor/lit.js";

/** Colours and controls, shared by the widget and the console. In a layer, so that any other rule wins. */
export const theme = css`
  @layer theme {
    :host,
    :root {
      --accent: var(--holdpoint-accent, light-dark(#2f4fd0, #93a8ff));
      --on-accent: var(--holdpoint-on-accent, light-dark(#fff, #0e1330));
      --paper: var(--holdpoint-background, light-dark(#fff, #181b22));
      --ink: var(--holdpoint-text, light-dark(#171a21, #e9ebf0));
      --muted: var(--holdpoint-muted, light-dark(#5a6272, #a1a8b7));
      --line: var(--holdpoint-border, light-dark(#e0e3e9, #2d323d));
      --radius: var(--holdpoint-radius, 12px);
      --wash: color-mix(in srgb, var(--ink) 4%, var(--paper));
      --edge: color-mix(in srgb, var(--ink) 28%, var(--paper));
      --good: light-dark(#11693d, #66d39b);
      --warn: light-dark(#854d00, #f2bd5c);
      --bad: light-dark(#b3202c, #ff959b);
      --mono: ui-monospace, "SF Mono", "Source Code Pro", Consolas, monospace;
      color: var(--ink);
      font: var(--holdpoint-font, 14px/1.5 Inter, system-ui, sans-serif);
    }
    * {
      box-sizing: border-box;
    }
    [hidden] {
      display: none !important;
    }
    p,
    dl,
    dd,
    ol {
      margin: 0;
    }
    b {
      font-weight: 600;
    }
    code {
      font: 0.93em var(--mono);
    }
    :focus-visible {
      outline: 2px solid var(--accent);
      outline-offset: 2px;
    }
    .icon {
      flex: none;
      width: 18px;
      height: 18px;
      fill: none;
      stroke: currentColor;
      stroke-width: 2;
      stroke-linecap: round;
      stroke-linejoin: round;
    }
    .good {
      --tone: var(--good);
      --tint: #22b36b;
    }
    .warn {
      --tone: var(--warn);
      --tint: #ffb21e;
    }
    .bad,
    mark {
      --tone: var(--bad);
      --tint: #f0525f;
    }
    .note,
    .badge,
    mark {
      color: var(--tone, var(--muted));
      background: color-mix(in srgb, var(--tint, currentColor) 13%, var(--paper));
    }
    .badge {
      display: grid;
      flex: none;
      place-items: center;
      width: 34px;
      height: 34px;
      border-radius: 50%;
    }
    .note {
      display: flex;
      gap: 8px;
      padding: 8px 12px;
      border-radius: 8px;
      font-size: 0.93em;
    }
    mark {
      margin: 0 2px;
      padding: 1px 4px;
      border-radius: 4px;
      font: 600 0.8em var(--mono);
      white-space: nowrap;
    }
    .help,
    .error,
    small {
      color: var(--muted);
      font-size: 0.93em;
      font-weight: 400;
    }
    .error {
      color: var(--bad);
    }
    button,
    .button,
    input,
    select,
    textarea {
      min-height: 36px;
      padding: 6px 11px;
      border: 1px solid var(--edge);
      border-radius: calc(var(--radius) * 0.66);
      color: var(--ink);
      background: var(--paper);
      font: inherit;
    }
    input,
    select,
    textarea {
      width: 100%;
    }
    :is(input, select, textarea):not(.choice *) {
      outline-offset: -1px;
    }
    select {
      padding-right: 30px;
      appearance: none;
      background: conic-gradient(from -45deg at bottom, var(--muted) 90deg, #0000 0) right 12px center / 9px 5px
        no-repeat var(--paper);
    }
    ::placeholder {
      color: var(--muted);
    }
    textarea {
      resize: vertical;
    }
    textarea.json {
      font-family: var(--mono);
    }
    [aria-invalid="true"] {
      border-color: var(--bad);
      outline-color: var(--bad);
    }
    button,
    .button {
      display: inline-flex;
      gap: 6px;
      align-items: center;
      justify-content: center;
      padding-inline: 14px;
      font-weight: 550;
      text-decoration: none;
      cursor: pointer;
    }
    :is(button, .button):hover {
      background: var(--wash);
    }
    :is(button, .button).primary {
      border-color: transparent;
      color: var(--on-accent);
      background: var(--accent);
    }
    .primary:hover {
      filter: brightness(1.1);
    }
    button.quiet {
      border-color: transparent;
      color: var(--muted);
      background: none;
    }
    [aria-disabled="true"] {
      opacity: 0.6;
      cursor: progress;
    }
    .field {
      display: grid;
      gap: 4px;
      align-content: start;
      min-width: 0;
      margin: 0;
      padding: 0;
      border: 0;
    }
    .field > label:not(.choice),
    legend {
      padding: 0;
      font-weight: 550;
    }
    .choice {
      display: flex;
      gap: 9px;
      padding: 2px 0;
      cursor: pointer;
    }
    .choice input {
      flex: none;
      width: 16px;
      min-height: 0;
      height: 1.5em;
      margin: 0;
      accent-color: var(--accent);
    }
    summary {
      width: fit-content;
      color: var(--muted);
      font-size: 0.93em;
      cursor: pointer;
    }
    [open] > summary {
      margin-bottom: 6px;
    }
    .value,
    .link {
      padding: 8px 12px;
      border: 1px solid var(--line);
      border-radius: 8px;
      background: var(--wash);
      overflow-wrap: anywhere;
      direction: ltr;
    }
    .text,
    .message {
      white-space: pre-wrap;
    }
    dl.json > div {
      display: flex;
      flex-wrap: wrap;
      gap: 0 12px;
      padding: 4px 0;
    }
    dl.json > div + div,
    ol.json > li + li:has(dl) {
      border-top: 1px solid var(--line);
    }
    .json dt {
      min-width: min(30%, 11em);
      color: var(--muted);
    }
    .json dd {
      flex: 1 1 8em;
      min-width: 0;
    }
    .json dd:has(dl) {
      flex-basis: 100%;
      padding-left: 12px;
      border-left: 2px solid var(--line);
    }
    ol.json {
      padding-left: 1.8em;
    }
    .json li::marker {
      color: var(--muted);
      font-size: 0.85em;
    }
    .scalar {
      color: var(--accent);
    }
    @media (pointer: coarse) {
      button,
      select,
      textarea,
      input:not(.choice *) {
        min-height: 44px;
        font-size: 16px;
      }
    }
  }
`;
