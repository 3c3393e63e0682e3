// DBOS Transact. A call is a workflow, each request to the tool server is a step, and an answer is a message.
// Callers are told in memory once a step or workflow is stored, so nothing polls.
import { randomUUID } from "node:crypto";
import { DBOS } from "@dbos-inc/dbos-sdk";
import { callTool, serve, withAnswer } from "./serve.js";

/** @import { Params, Result } from "./serve.js" */

const ANSWER_TIMEOUT_SECONDS = 1800;

/** @type {Map<string | undefined, (asked: Result) => void>} */
const onPause = new Map();
/** @type {Map<string, Promise<Result>>} */
const running = new Map();

/** @param {Params} params */
async function call(params) {
  const result = await DBOS.runStep(() => callTool(params), { name: "call" });
  if (!result.inputRequests) return result;
  onPause.get(DBOS.workflowID)?.(result);
  const values = /** @type {object} */ (await DBOS.recv("answer", ANSWER_TIMEOUT_SECONDS));
  return DBOS.runStep(() => callTool(withAnswer(params, result, values)), { name: "resume" });
}

await serve(async (worker) => {
  const workflow = DBOS.registerWorkflow(call);
  DBOS.setConfig({
    name: "bench",
    systemDatabaseUrl: process.env.DATABASE_URL,
    executorID: `worker-${worker}`,
    logLevel: "warn",
  });
  await DBOS.launch();

  return {
    async start(params) {
      const id = randomUUID();
      /** @type {Promise<Result>} */
      const paused = new Promise((resolve) => onPause.set(id, resolve));
      const ended = DBOS.withNextWorkflowID(id, () => workflow(params));
      const result = await Promise.race([paused, ended]);
      onPause.delete(id);
      if (result.inputRequests) running.set(id, ended);
      return { id, result };
    },
    async answer(id, values) {
      const ended = running.get(id) ?? Promise.reject(new Error(`No paused call ${id}`));
      running.delete(id);
      await DBOS.send(id, values, "answer");
      return ended;
    },
  };
});
