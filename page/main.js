// The page as `life serve` serves it. standalone/main.js starts the one that needs no server.

import { start } from "./app.js";
import { server } from "./socket.js";

start(server);
