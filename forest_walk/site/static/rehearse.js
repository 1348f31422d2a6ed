// Run by Node, in the folder where the site is put together. See browser/rehearsal.py.

import { instance } from "@viz-js/viz";
import { loadPyodide } from "pyodide";

const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" } });
const graphviz = await instance();
const packages = python.runPython("import site; site.getsitepackages()[0]");
python.mountNodeFS(packages, "packages");
python.mountNodeFS("/made", ".");
const worker = { place: (dot) => graphviz.renderString(dot, { format: "json0" }), report() {} };
python.pyimport("forest_walk.site.browser.rehearsal").rehearse(worker, packages, "/made/library.zip");
