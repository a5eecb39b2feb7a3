export {attachSearch} from "./Field/attach.js";
export {queryKeys, rowKeys} from "./Matching/keys.js";
export {covers, createIndex} from "./Matching/matching.js";
export {ranges} from "./Matching/ranges.js";
export {keysVersion} from "./Matching/tables.js";
