import { css } from "../vendor/lit.js";

export const cardStyles = css`
  :host {
    display: block;
    min-width: 0;
  }
  article {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--paper);
    box-shadow: 0 1px 3px #0000000f;
    overflow-wrap: anywhere;
  }
  header,
  .receipt {
    display: flex;
    gap: 12px;
    align-items: center;
    padding: 12px 16px;
  }
  :is(header, .receipt) > div {
    flex: 1;
    min-width: 0;
    line-height: 1.35;
  }
  :is(header, .receipt) b {
    margin-inline-end: 4px;
  }
  .receipt {
    outline: none;
  }
  holdpoint-countdown {
    color: var(--muted);
    font-size: 0.87em;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  [urgent] {
    color: var(--bad);
    font-weight: 600;
  }
  section {
    display: grid;
    grid-template-columns: 100%;
    gap: 12px;
    padding: 14px 16px;
    border-top: 1px solid var(--line);
  }
  section > button {
    justify-self: start;
  }
  .message {
    font-size: 1.07em;
  }
  /* Stacked accents must not paint over what stands beside them. */
  .message,
  .help,
  dt,
  dd {
    overflow-y: clip;
  }
  .link {
    color: var(--muted);
    font: 0.93em/1.6 var(--mono);
  }
  .link b {
    color: var(--ink);
    font-weight: 700;
    text-decoration: underline 2px var(--accent);
    text-underline-offset: 3px;
  }
  .notes .note {
    margin: 0 16px 12px;
  }
  footer {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    padding: 2px 16px 16px;
  }
  footer .quiet {
    margin-inline-start: auto;
    padding-inline: 4px;
  }
`;
