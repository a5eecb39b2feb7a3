export {attachSearch} from "./Field/attach.js";
export {createIndex, queryKeys} from "./Matching/matching.js";
