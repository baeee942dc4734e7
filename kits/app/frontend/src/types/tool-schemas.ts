// Written by `generate-types` from the server's #[tool_input] types. Do not edit.
/* eslint-disable */

export const toolSchemas = {
  "CreateNote": {
    "description": "A new note.",
    "properties": {
      "body": {
        "description": "The note's text.",
        "maxLength": 100000,
        "type": "string"
      },
      "tags": {
        "default": [],
        "description": "Short labels to find the note by.",
        "items": {
          "maxLength": 50,
          "minLength": 1,
          "type": "string"
        },
        "maxItems": 20,
        "type": "array"
      },
      "title": {
        "description": "The note's title.",
        "maxLength": 200,
        "minLength": 1,
        "type": "string"
      }
    },
    "required": [
      "title",
      "body"
    ],
    "type": "object"
  },
  "DeleteNote": {
    "description": "The note to delete.",
    "properties": {
      "id": {
        "description": "The note's id.",
        "maximum": 9223372036854775807,
        "minimum": -9223372036854775808,
        "type": "integer"
      }
    },
    "required": [
      "id"
    ],
    "type": "object"
  },
  "SearchHelp": {
    "description": "What to look for in the help.",
    "properties": {
      "limit": {
        "description": "The most articles to return. The default is all.",
        "maximum": 100,
        "minimum": 1,
        "type": "integer"
      },
      "q": {
        "description": "The text to find, in any letter case.",
        "maxLength": 200,
        "type": "string"
      }
    },
    "required": [
      "q"
    ],
    "type": "object"
  },
  "SearchNotes": {
    "description": "What to look for in the notes.",
    "properties": {
      "limit": {
        "description": "The most notes to return. The default is 20.",
        "maximum": 100,
        "minimum": 1,
        "type": "integer"
      },
      "q": {
        "description": "The text to find in a title, body or tag, in any letter case. Empty matches every note.",
        "maxLength": 200,
        "type": "string"
      }
    },
    "required": [
      "q"
    ],
    "type": "object"
  },
  "UpdateNote": {
    "description": "Changes to a note. What is left out stays as it is.",
    "properties": {
      "body": {
        "description": "The new text.",
        "maxLength": 100000,
        "type": "string"
      },
      "id": {
        "description": "The note's id.",
        "maximum": 9223372036854775807,
        "minimum": -9223372036854775808,
        "type": "integer"
      },
      "title": {
        "description": "The new title.",
        "maxLength": 200,
        "minLength": 1,
        "type": "string"
      }
    },
    "required": [
      "id"
    ],
    "type": "object"
  }
} as const

/** A new note. */
export type CreateNote = {
  /** The note's text. */
  "body": string
  /** Short labels to find the note by. */
  "tags"?: Array<string>
  /** The note's title. */
  "title": string
}

/** The note to delete. */
export type DeleteNote = {
  /** The note's id. */
  "id": number
}

/** What to look for in the help. */
export type SearchHelp = {
  /** The most articles to return. The default is all. */
  "limit"?: number
  /** The text to find, in any letter case. */
  "q": string
}

/** What to look for in the notes. */
export type SearchNotes = {
  /** The most notes to return. The default is 20. */
  "limit"?: number
  /** The text to find in a title, body or tag, in any letter case. Empty matches every note. */
  "q": string
}

/** Changes to a note. What is left out stays as it is. */
export type UpdateNote = {
  /** The new text. */
  "body"?: string
  /** The note's id. */
  "id": number
  /** The new title. */
  "title"?: string
}
