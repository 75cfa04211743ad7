#!/usr/bin/env node
import("./dist/node_main.js");
