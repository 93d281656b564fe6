import { spawn } from "node:child_process";
import { once } from "node:events";

export interface Server {
  /** The page's address, with its closing slash. */
  url: string;
  stop: () => Promise<void>;
}

const FLAGS = "--listen 127.0.0.1:0 --http-listen 127.0.0.1:0 --threads 2 --memory 512MiB";

/** Starts the program in $PEGBOX_SERVER on free ports, and waits until it serves. */
export async function startServer(): Promise<Server> {
  const program = process.env.PEGBOX_SERVER;
  if (!program) throw new Error("set PEGBOX_SERVER to the path of pegbox-server");
  // The server would take any PEGBOX_ variable for one of its flags.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !name.startsWith("PEGBOX_")),
  );
  const child = spawn(program, FLAGS.split(" "), { env, stdio: ["ignore", "ignore", "pipe"] });
  process.once("exit", () => child.kill("SIGKILL"));

  let log = "";
  const url = await new Promise<string>((resolve, reject) => {
    child.once("error", reject);
    child.once("close", () => reject(new Error(`the server ended:\n${log}`)));
    child.stderr.on("data", (chunk: Buffer) => {
      log += chunk.toString();
      const address = /the page is at (http:\/\/127\.0\.0\.1:\d+\/)/.exec(log)?.[1];
      if (address) resolve(address);
    });
  });

  async function stop() {
    if (child.exitCode !== null || child.signalCode !== null) {
      throw new Error(`the server ended before the tests did:\n${log}`);
    }
    child.kill("SIGINT");
    await once(child, "exit");
  }
  return { url, stop };
}
