import { map } from "./arena_map.ts";
import { net, xrf } from "./drawing.ts";
import { axi, mlf } from "./film.ts";
import { movie } from "./movie.ts";
import { sbl } from "./sbl.ts";
import { sif } from "./scene.ts";
import { meta, sba } from "./sentence.ts";

export const grammars = { axi, mlf, net, xrf, sif, movie, sba, meta, sbl, map };
