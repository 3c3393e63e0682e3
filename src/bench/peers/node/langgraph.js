// LangGraph with its PostgreSQL checkpointer. Durability "exit" is its fastest: it writes only at a pause or the end.
import { randomUUID } from "node:crypto";
import { Annotation, Command, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { callTool, serve, withAnswer } from "./serve.js";

/** @param {string} id */
const thread = (id) => ({ configurable: { thread_id: id }, durability: /** @type {const} */ ("exit") });

await serve(async () => {
  const checkpointer = PostgresSaver.fromConnString(String(process.env.DATABASE_URL));
  await checkpointer.setup();
  // A node runs again from its start on resume, so the interrupt comes first in a node of its own.
  const graph = new StateGraph(Annotation.Root({ params: Annotation, result: Annotation }))
    .addNode("call", async ({ params }) => ({ result: await callTool(params) }))
    .addNode("resume", async ({ params, result }) => ({
      result: await callTool(withAnswer(params, result, interrupt(result.inputRequests))),
    }))
    .addEdge(START, "call")
    .addConditionalEdges("call", ({ result }) => (result.inputRequests ? "resume" : END))
    .compile({ checkpointer });

  return {
    async start(params) {
      const id = randomUUID();
      return { id, result: (await graph.invoke({ params }, thread(id))).result };
    },
    async answer(id, values) {
      return (await graph.invoke(new Command({ resume: values }), thread(id))).result;
    },
  };
});
