import{installDocumentTools as o}from"./api.js";o();
